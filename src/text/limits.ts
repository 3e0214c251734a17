/** Past one of these, input is refused with a located error. They also bound every recursion in the compiler. */
export const LIMITS = {
  sourceLength: 64 * 1024 * 1024,
  expressionDepth: 512,
  statementDepth: 127,
  compositeDepth: 255,
  structMembers: 16_383,
  caseSelectors: 16_383,
  parameters: 255,
  constructorElements: 32_767,
  /** Of an array outside the storage address space. */
  arrayElements: 65_535,
  typeSize: 0xffff_ffff,
  /** Of all the constants in one text output. */
  printedConstantParts: 1_000_000,
  /** The parts of a path such as `package::lights::count`. */
  importPath: 127,
  /** In bytes. TypeScript bindings leave out a larger constant. */
  boundConstantSize: 16_384,
  /** Beyond the first of each function, for targets that cannot pass a pointer or a texture. */
  functionCopies: 65_535,
  /** Past these, the picture of a struct skips to its last row, and the search for a smaller order ends. */
  pictureRows: 1000,
  reorderedMembers: 1000,
  reorderingSteps: 1_000_000,
  /** Of one workgroup variable, where all the elements of an array count as one. */
  zeroedParts: 65_535,
  /** The most that every Vulkan driver must take in one module. */
  spirvIds: 4_194_303,
  spirvVariables: 65_535,
  includeDepth: 64,
  includes: 10_000,
  /** Of calls to macros within the arguments of others. */
  macroDepth: 256,
  /** That all the macros of one compilation produce or pass on. */
  expandedTokens: 4_000_000,
  /** In bytes: of a variable that each invocation has for itself, and of a block of uniforms. */
  privateSize: 16 * 1024 * 1024,
  uniformSize: 16 * 1024 * 1024,
  /** The members, at any depth, of a type that may have to be copied or compared member by member. */
  flattenedParts: 65_535,
  /** That the indices of loops can pick in one call. */
  samplerChoices: 256,
  /** Of templates that need one another, and of all their instances together. */
  templateDepth: 100,
  instances: 65_535,
  resources: 65_535,
  locations: 4096,
  diagnostics: 1000,
} as const;

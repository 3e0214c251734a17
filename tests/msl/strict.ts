// What Metal refuses and C++ would let pass, checked on the text.

const INTERPOLATION = "flat|(center|centroid|sample)_(no_)?perspective";
const VARYING = `user\\(locn\\d+\\)(, (${INTERPOLATION}))?`;
const RESOURCE = "(buffer|texture|sampler)\\(\\d+\\)";
const LANE = "thread_index_in_simdgroup|threads_per_simdgroup";

/** The attributes that each kind of function allows on its parameters, its `stage_in` and its result. */
const ALLOWED = {
  vertex: {
    parameter: `${RESOURCE}|stage_in|vertex_id|instance_id`,
    input: "attribute\\(\\d+\\)",
    output: `${VARYING}|position(, invariant)?|clip_distance|point_size`,
  },
  fragment: {
    parameter: `${RESOURCE}|${LANE}|stage_in|position|front_facing|primitive_id|sample_id|sample_mask|point_coord`,
    input: `${VARYING}|position`,
    output: "color\\(\\d+\\)(, index\\([01]\\))?|depth\\((any|less|greater)\\)|sample_mask",
  },
  kernel: {
    parameter: `${RESOURCE}|${LANE}|threadgroup\\(\\d+\\)|thread_(position|index)_in_threadgroup|` +
      "thread(group)?_position_in_grid|threadgroups_per_grid|simdgroup_index_in_threadgroup|simdgroups_per_threadgroup",
    input: "",
    output: "",
  },
};

export interface Parameter {
  /** Of a parameter or a member, with its qualifiers. */
  readonly type: string;
  readonly attribute: string;
}

export interface Signature {
  readonly stage: keyof typeof ALLOWED;
  readonly result: string;
  readonly name: string;
  readonly parameters: readonly Parameter[];
}

export function entryPointsIn(code: string): Signature[] {
  return [...code.matchAll(/^(vertex|fragment|kernel) (\w+) (\w+)\(([^{]*)\) \{$/gm)].map((match) => ({
    stage: match[1] as Signature["stage"],
    result: match[2],
    name: match[3],
    parameters: match[4] === "" ? [] : match[4].split(/(?<=\]\]),/).map(parseParameter),
  }));
}

function parseParameter(text: string): Parameter {
  const [, type = text, attribute = ""] = text.trim().match(/^(.*) \w+ \[\[(.*)\]\]/) ?? [];
  return { type, attribute };
}

const FORBIDDEN: readonly [RegExp, string][] = [
  [
    /^(?!constant |static |struct |vertex |fragment |kernel |using |#include |\[\[max|[ })]|$).*/m,
    "a variable at module scope",
  ],
  [/(?<!(thread|threadgroup|device|constant) [\w<>, ]*)\b[\w<>]+[&*] \w.*/, "a reference without an address space"],
  [/^static (?:.*\n)(?: .*\n|\) \{\n)*? +threadgroup [^&*\n]*;/m, "a threadgroup variable outside a kernel"],
  [/^ +(constant|device|static) [^&*\n]*;/m, "a local variable in the wrong address space"],
  [/\b(goto|double|long|new|throw|try|virtual)\b.*/, "a keyword that Metal lacks"],
  [/\bmain\(.*/, "a function called main"],
  [/^constant .* = .*\b(?!(bool|u?int|half|float)\d?(x\d)?\()\w+\(.*/m, "a call in a constant"],
];

/** Why Metal would refuse this code although it is C++, if it would. */
export function strictError(code: string): string | undefined {
  for (const [pattern, what] of FORBIDDEN) {
    const match = code.match(pattern);
    if (match !== null) return `${what}: ${match[0]}`;
  }
  for (const { stage, result, parameters } of entryPointsIn(code)) {
    const allowed = ALLOWED[stage];
    const stageIn = parameters.find(({ attribute }) => attribute === "stage_in");
    const error = attributeError(parameters, allowed.parameter) ??
      attributeError(membersOf(code, stageIn?.type), allowed.input) ??
      attributeError(membersOf(code, result), allowed.output);
    if (error !== undefined) return `${error} in a ${stage} function`;
  }
}

function membersOf(code: string, struct: string | undefined): Parameter[] {
  return code.match(new RegExp(`^struct ${struct} \\{\\n([^}]*)\\n\\}`, "m"))?.[1].split("\n").map(parseParameter) ??
    [];
}

function attributeError(parameters: readonly Parameter[], allowed: string): string | undefined {
  const attributes = parameters.map(({ attribute }) => attribute);
  const wrong = attributes.find((text, i) => !new RegExp(`^(${allowed})$`).test(text) || attributes.indexOf(text) < i);
  return wrong === undefined ? undefined : `a missing, repeated or misplaced attribute [[${wrong}]]`;
}

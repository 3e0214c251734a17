import type { Constant, FunctionDeclaration, Member, SpirvNotes, Type } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import type { Passing } from "../../c/lower/calls.ts";
import type { Source } from "../../c/lower/gathered-block.ts";
import type { Origin } from "../resources/origins.ts";
import type * as syntax from "../syntax/tree.ts";

// What names mean.

export type Entity = Variable | FieldEntity | Overloads | TypeEntity | Namespace | Template | Broken;

interface Declared<Kind extends string> {
  readonly kind: Kind;
  readonly at: Span;
}

export interface Variable extends Declared<"variable"> {
  readonly source: Source;
}

/** A type with what its spelling adds. */
export interface Qualified {
  readonly type: Type;
  readonly isConst?: boolean;
  /** Undefined where the source does not say. */
  readonly packsRows?: boolean;
  readonly notes?: SpirvNotes;
  /** What `::` finds in an enum. */
  readonly scope?: Scope;
}

export interface TypeEntity extends Declared<"type"> {
  /** An alias within a struct may name the struct, so it is worked out when it is first used. */
  resolve(use?: Span): Qualified;
}

export interface Namespace extends Declared<"namespace"> {
  readonly scope: Scope;
}

/** The name of something whose declaration had an error. */
export type Broken = Declared<"broken">;

/** A struct or a class. */
export interface Class {
  readonly type: Type;
  readonly scope: Scope;
  /** The base is the first member, unless it has no fields. */
  readonly base: { readonly class: Class; readonly member: Member | undefined } | undefined;
  readonly fields: readonly Field[];
}

export interface Field {
  /** Bit fields share one. */
  readonly member: Member;
  readonly type: Type;
  readonly bits: { readonly offset: number; readonly count: number } | undefined;
  readonly item: syntax.Variables;
  readonly declarator: syntax.Declarator;
}

export interface FieldEntity extends Declared<"field"> {
  readonly field: Field;
  readonly owner: Scope;
}

export type Argument = Type | Constant;

/** One declaration of a template: the general one, or one for the arguments that fit its `pattern`. */
export interface TemplateForm {
  readonly parameters: readonly syntax.TemplateParameter[];
  readonly item: syntax.Item;
  readonly pattern: syntax.Segment["args"];
  readonly scope: Scope;
}

/** Of a struct, an alias or a variable. */
export interface Template extends Declared<"template"> {
  readonly name: string;
  readonly forms: TemplateForm[];
  /** Members that are defined outside the struct. */
  readonly outside: TemplateForm[];
  readonly instances: Map<string, { readonly args: readonly Argument[]; entity: Entity | undefined }>;
  /** For one that the language has. */
  readonly builtIn?: (args: readonly Argument[], at: Span) => Type;
}

export interface Overloads extends Declared<"functions"> {
  readonly name: string;
  readonly functions: Func[];
  readonly templates: TemplateForm[];
  /** What the templates have come to, by their arguments and parameters. */
  readonly instances: Map<string, Func>;
}

export interface Parameter extends Qualified {
  readonly passing: Passing;
  readonly item: syntax.Variables;
}

/** A declaration of a function, and the scope in which its names are looked up. */
export interface Written {
  readonly item: syntax.Func;
  readonly scope: Scope;
  /** How many names had been declared by then. Its body sees no later ones. */
  readonly horizon: number;
}

/** One signature. */
export interface Func {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly result: Type;
  /** The struct of a method that is not static. */
  readonly owner: Class | undefined;
  /** It has the default arguments. */
  readonly first: Written;
  definition: Written | undefined;
  /** One, or one for each set of resources that it is given. */
  readonly instances: Map<string, Instance>;
  /** When it was declared, as `horizon` counts. */
  readonly order: number;
}

export interface Instance {
  readonly func: Func;
  readonly declaration: FunctionDeclaration;
  /** The resources in each parameter, with `this` first: on entry, and once the body is checked, on return. */
  readonly origins: Origin[];
  resultOrigin: Origin;
  /** How many templates led here. */
  readonly depth: number;
}

/** A namespace, a struct, an enum or the parameters of a template. A value may have the name of a type. */
export class Scope {
  readonly values = new Map<string, Entity>();
  readonly types = new Map<string, Entity>();
  /** Bases, and namespaces that `using` names. */
  readonly inherited: Scope[] = [];
  /** Of a struct that is not complete: the steps that declare its methods, and those of the structs within it. */
  methods: (() => void)[] | undefined;
  /** Set once the struct of this scope is complete. */
  class: Class | undefined;
  readonly isInTemplate: boolean;

  constructor(readonly parent: Scope | undefined, isTemplate = false) {
    this.isInTemplate = isTemplate || (parent?.isInTemplate ?? false);
  }

  /** Not in the scopes around this one. */
  find(name: string, typesOnly: boolean, seen?: Set<Scope>): Entity | undefined {
    let found = (typesOnly ? undefined : this.values.get(name)) ?? this.types.get(name);
    for (let i = 0; found === undefined && i < this.inherited.length; i++) {
      if (!(seen ??= new Set()).has(this.inherited[i])) {
        found = this.inherited[i].find(name, typesOnly, seen.add(this.inherited[i]));
      }
    }
    return found;
  }

  set(name: string, entity: Entity): void {
    this.tableFor(entity).set(name, entity);
  }

  tableFor({ kind }: Entity): Map<string, Entity> {
    return kind === "variable" || kind === "field" || kind === "functions" ? this.values : this.types;
  }
}

export function typeEntity(at: Span, qualified: Qualified): TypeEntity {
  return { kind: "type", at, resolve: () => qualified };
}

/** The syntax tree. Every node keeps the token that an error about it points to; for an operator, the operator. */
import type { AddressSpace } from '../../ir/index.js';
import type { Token } from '../lexer/token.js';

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly token: Token;
}

export type BinaryNode = Node<'binary'> & { readonly left: ExpressionNode; readonly right: ExpressionNode };
export type AssignmentNode = Node<'assignment'> & { readonly left: ExpressionNode; readonly right: ExpressionNode };
export type UnaryNode = Node<'unary' | 'preIncrement' | 'postIncrement'> & { readonly operand: ExpressionNode };
export type StringNode = Node<'string'> & { readonly pieces: readonly Token[] };
/** OpenCL C has no function pointers, so the token is the function's name. */
export type CallNode = Node<'call'> & { readonly args: readonly ExpressionNode[] };
export type IndexNode = Node<'index'> & { readonly base: ExpressionNode; readonly index: ExpressionNode };
/** The token is the member's name. */
export type MemberNode = Node<'member'> & { readonly base: ExpressionNode; readonly arrow: boolean };
export type ConditionalNode = Node<'conditional'> & {
  readonly condition: ExpressionNode;
  /** Absent in GNU's `a ?: b`, which gives the condition's own value. */
  readonly whenTrue: ExpressionNode | undefined;
  readonly whenFalse: ExpressionNode;
};
/** `sizeof`, `vec_step` or `__alignof__`. */
export type MeasureNode = Node<'measure'> & { readonly subject: ExpressionNode | TypeName };

/** `_Generic`. The choice without a type is the default. */
export type GenericNode = Node<'generic'> & {
  readonly subject: ExpressionNode;
  readonly choices: readonly { readonly type?: TypeName; readonly value: ExpressionNode }[];
};

/** One constant, or GNU's `first ... last`. */
export interface RangeNode {
  readonly first: ExpressionNode;
  readonly last?: ExpressionNode;
}

export type ExpressionNode =
  | Node<'name'>
  | Node<'number'>
  | Node<'character'>
  /** `asm(…)`, whose contents are skipped. */
  | Node<'assembly'>
  /** `^{ … }`, whose contents are skipped. */
  | Node<'blockLiteral'>
  | StringNode
  | UnaryNode
  | BinaryNode
  | AssignmentNode
  | ConditionalNode
  | CallNode
  | IndexNode
  | MemberNode
  | MeasureNode
  | GenericNode
  | (Node<'comma'> & { readonly operands: readonly ExpressionNode[] })
  | (Node<'cast'> & { readonly type: TypeName; readonly operand: ExpressionNode })
  | (Node<'vectorLiteral'> & { readonly type: TypeName; readonly parts: readonly ExpressionNode[] })
  | (Node<'compoundLiteral'> & { readonly type: TypeName; readonly initializer: InitializerList })
  | (Node<'statements'> & { readonly body: readonly StatementNode[] });

export type Designator = Node<'field'> | (Node<'element'> & { readonly range: RangeNode });

export interface InitializerItem {
  readonly designators: readonly Designator[];
  readonly value: Initializer;
}

export type InitializerList = Node<'list'> & { readonly items: readonly InitializerItem[] };
export type Initializer = ExpressionNode | InitializerList;

export interface Attribute {
  readonly token: Token;
  /** Without the optional underscores around it. */
  readonly name: string;
  /** Parsed only for the attributes whose arguments matter. */
  readonly args: readonly ExpressionNode[];
}

export type AccessQualifier = 'read_only' | 'write_only' | 'read_write';

export interface Qualifiers {
  isConst?: boolean;
  isVolatile?: boolean;
  space?: AddressSpace;
  access?: AccessQualifier;
}

export type StructSpecifier = Node<'struct'> & {
  readonly tag?: Token;
  readonly members?: readonly (Declaration | StaticAssertion)[];
  /** The most that a member is aligned to, under `#pragma pack`. */
  readonly packing?: number;
  readonly attributes: readonly Attribute[];
};

export type EnumSpecifier = Node<'enum'> & {
  readonly tag?: Token;
  readonly members?: readonly { readonly name: Token; readonly value?: ExpressionNode }[];
  readonly attributes: readonly Attribute[];
};

export type TypeSpecifier =
  /** A built-in type, with words such as `unsigned short int` made into one name. */
  | (Node<'builtin'> & { readonly name: string })
  | Node<'typedef'>
  /** `__auto_type`: that of the initializer. */
  | Node<'auto'>
  | StructSpecifier
  | EnumSpecifier
  | (Node<'typeof'> & { readonly subject: ExpressionNode | TypeName });

export interface Specifiers {
  readonly type: TypeSpecifier;
  readonly qualifiers: Qualifiers;
  readonly storage?: 'typedef' | 'static' | 'extern';
  readonly isKernel: boolean;
  readonly attributes: readonly Attribute[];
}

/** The token is the opening parenthesis. */
export type ParameterList = Node<'function'> & { readonly parameters: readonly TypeName[] };

export type Derivation =
  /** The token is `*`, or `^` for a block. */
  | (Node<'pointer'> & { readonly qualifiers: Qualifiers })
  | (Node<'array'> & { readonly length?: ExpressionNode })
  | ParameterList;

export interface Declarator {
  readonly name?: Token;
  /** In the order that they apply to the specifiers' type: `*a[2]` is a pointer, then an array. */
  readonly derivations: readonly Derivation[];
  readonly attributes: readonly Attribute[];
}

/** A type in a cast, or a parameter, which may have a name. */
export type TypeName = Node<'type'> & { readonly specifiers: Specifiers; readonly declarator: Declarator };

export interface NamedDeclarator extends Declarator {
  readonly name: Token;
  readonly initializer?: Initializer;
}

export type Declaration = Node<'declaration'> & {
  readonly specifiers: Specifiers;
  readonly declarators: readonly NamedDeclarator[];
};

export type BlockNode = Node<'block'> & { readonly body: readonly StatementNode[] };

export type FunctionNode = Node<'definition'> & {
  readonly specifiers: Specifiers;
  readonly declarator: NamedDeclarator;
  readonly body: BlockNode;
};

export type StaticAssertion = Node<'staticAssert'> & { readonly condition: ExpressionNode; readonly message: string };

export type IfNode = Node<'if'> & {
  readonly condition: ExpressionNode;
  readonly whenTrue: StatementNode;
  readonly whenFalse?: StatementNode;
};

/** `for`, `while` or `do`, by its token. */
export type LoopNode = Node<'loop'> & {
  readonly start?: StatementNode;
  readonly condition?: ExpressionNode;
  readonly step?: ExpressionNode;
  readonly body: StatementNode;
  readonly unroll?: number;
};

export type SwitchNode = Node<'switch'> & { readonly selector: ExpressionNode; readonly body: StatementNode };

/** `default` has no range. */
export type CaseNode = Node<'case'> & { readonly range?: RangeNode };

/** A label or a `case` is a statement by itself, in front of the one that it marks. */
export type StatementNode =
  | Declaration
  | StaticAssertion
  | BlockNode
  | IfNode
  | LoopNode
  | SwitchNode
  | CaseNode
  | (Node<'expression'> & { readonly expression: ExpressionNode })
  | (Node<'return'> & { readonly value?: ExpressionNode })
  /** The token of `label` and `goto` is the label's name. */
  | Node<'label' | 'goto' | 'break' | 'continue'>;

export type ExternalNode = Declaration | FunctionNode | StaticAssertion;

/** Unrolls `a + b + c + …`, which may be too long to recurse over, into its first operand and the steps after it. */
export function leftSpine(node: BinaryNode): { first: ExpressionNode; steps: BinaryNode[] } {
  const steps: BinaryNode[] = [];
  let first: ExpressionNode = node;
  for (; first.kind === 'binary'; first = first.left) steps.push(first);
  return { first, steps: steps.reverse() };
}

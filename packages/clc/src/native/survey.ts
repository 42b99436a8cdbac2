/**
 * What the OpenCL backend must know of a program to keep it clear of its driver's faults: the initializers in braces,
 * who calls whom, and how much private memory each function declares. The source may use what this compiler lacks, so
 * only declarations are checked. Other code is just walked for the names and calls in it.
 */
import { TolerantDiagnostics } from '../diagnostics.js';
import { dependsOnAddressWidth, type Operand, type Value } from '../front/checker/c-types.js';
import { Context, type Entity, type VariableEntity } from '../front/checker/context.js';
import { toValue } from '../front/checker/conversions.js';
import { checkDeclaration } from '../front/checker/declarations.js';
import { checkExpression } from '../front/checker/expressions.js';
import { defineFunction } from '../front/checker/functions.js';
import { resolveTypeName } from '../front/checker/type-names.js';
import type { Token } from '../front/lexer/token.js';
import { readFlags } from '../front/options.js';
import { Parser } from '../front/parser/parser.js';
import type {
  Declaration,
  ExpressionNode,
  FunctionNode,
  NamedDeclarator,
  Qualifiers,
  Specifiers,
  StatementNode,
} from '../front/parser/syntax.js';
import { standardMacro } from '../front/preprocessor/standard-macros.js';
import { constantBytes } from '../ir/data.js';
import type { AddressSpace, Type } from '../ir/index.js';

/** A variable whose value is fixed before the program runs. */
export interface StaticVariable {
  readonly name: Token;
  /** OpenCL C 1.2 allows only `constant`. Some drivers also take `global`, or no address space. */
  readonly space: AddressSpace | undefined;
  readonly isConst: boolean;
  /** Every later mention of it. */
  readonly uses: readonly Token[];
  /** Every mention between an `extern` declaration of it and its definition. */
  readonly earlyUses: readonly Token[];
  /** With its length filled in, for an array declared with `[]`. */
  readonly type: Type;
  readonly alignment: number;
  /** Its value. Absent where this compiler cannot work it out, or it depends on the width of an address. */
  bytes(littleEndian: boolean): Uint8Array | undefined;
}

/** The outermost braces of a variable's initializer or of a compound literal. */
export interface BracedInitializer {
  readonly brace: Token;
  readonly type: Type;
  /** Whether it is evaluated while a function runs. */
  readonly isPrivate: boolean;
  /** The static variable to which it gives the whole value. */
  readonly variable?: StaticVariable;
}

export interface SurveyedFunction {
  readonly name: Token;
  readonly isKernel: boolean;
  /** The name in each call that it makes, built-in functions included. */
  readonly calls: Token[];
  /** What its own arrays and structs take for one work-item. */
  privateBytes: number;
}

export interface Survey {
  /** Those in code that this compiler cannot read are left out. */
  readonly initializers: readonly BracedInitializer[];
  readonly functions: readonly SurveyedFunction[];
}

type SyntaxNode = ExpressionNode | StatementNode | FunctionNode;

function isAggregate({ kind }: Type): boolean {
  return kind === 'array' || kind === 'struct';
}

class Surveyor extends Context {
  readonly initializers = new Map<Token, BracedInitializer>();
  readonly surveyed: SurveyedFunction[] = [];
  private readonly uses = new Map<Entity, Token[]>();
  private readonly earlyUses = new Map<string, Token[]>();
  private inStatic = false;
  knowsLayouts = true;

  operand(node: ExpressionNode, discarded = false): Operand {
    return checkExpression(this, node, discarded);
  }

  value(node: ExpressionNode, discarded = false): Value {
    return toValue(this.operand(node, discarded), node.token);
  }

  statement(node: StatementNode): void {
    this.diagnostics.attempt(() => this.visit(node));
  }

  visit(node: SyntaxNode): void {
    switch (node.kind) {
      case 'definition':
        this.surveyed.push({
          name: node.declarator.name,
          isKernel: node.specifiers.isKernel,
          calls: [],
          privateBytes: 0,
        });
        defineFunction(this, node);
        break;
      case 'declaration':
        this.visitDeclaration(node);
        break;
      case 'block':
      case 'loop':
      case 'statements':
        this.scoped(() => this.visitParts(node));
        break;
      case 'name':
        this.diagnostics.attempt(() => this.noteUse(node.token));
        break;
      case 'call':
        if (this.current) this.surveyed.at(-1)?.calls.push(node.token);
        this.visitParts(node.args);
        break;
      case 'compoundLiteral': {
        const type = this.diagnostics.attempt(() => resolveTypeName(this, node.type).ir);
        const brace = node.initializer.token;
        if (type) this.initializers.set(brace, { brace, type, isPrivate: !!this.current && !this.inStatic });
        this.visitParts(node);
        break;
      }
      case 'binary': {
        // A long sum is too deep to recurse over.
        let left: ExpressionNode = node;
        for (; left.kind === 'binary'; left = left.left) this.visit(left.right);
        this.visit(left);
        break;
      }
      default:
        this.visitParts(node);
    }
  }

  private visitParts(parent: object): void {
    for (const part of Object.values(parent)) {
      const isToken = typeof part !== 'object' || 'text' in part;
      if (isToken) continue;
      // A struct's members look like declarations, and declare no variable.
      if (part.kind === 'struct') this.visitMembers(part.members ?? []);
      else if ('token' in part) this.visit(part);
      else this.visitParts(part);
    }
  }

  private noteUse(name: Token): void {
    const entity = this.lookUp(name);
    (entity ? this.uses.get(entity) : this.earlyUses.get(name.text))?.push(name);
  }

  private visitMembers(members: readonly Declaration[]): void {
    for (const member of members) this.visitParts(member);
  }

  private visitDeclaration(declaration: Declaration): void {
    this.visitParts(declaration.specifiers);
    const { specifiers, declarators } = declaration;
    const space = this.spaceOf(specifiers);
    const isStatic = (!this.current || specifiers.storage === 'static') && declarators.some((each) => each.initializer);
    // The checker works out the values of variables in constant memory only.
    const qualifiers: Qualifiers = isStatic ? { ...specifiers.qualifiers, space: 'constant' } : specifiers.qualifiers;
    checkDeclaration(this, { ...declaration, specifiers: { ...specifiers, qualifiers } });
    for (const declarator of declarators) {
      const { text } = declarator.name;
      if (specifiers.storage === 'extern' && !this.earlyUses.has(text)) this.earlyUses.set(text, []);
      const entity = this.scope.names.get(text);
      const variable = entity?.kind === 'variable' ? entity : undefined;
      this.inStatic = variable?.variable.space === 'constant';
      this.visitParts(declarator);
      this.inStatic = false;
      if (variable) this.noteVariable(variable, declarator, space);
    }
  }

  private spaceOf({ qualifiers, type }: Specifiers): AddressSpace | undefined {
    const named = type.kind === 'typedef' ? this.diagnostics.attempt(() => this.lookUp(type.token)) : undefined;
    return qualifiers.space ?? (named?.kind === 'typedef' ? named.type.space : undefined);
  }

  private noteVariable(entity: VariableEntity, declarator: NamedDeclarator, written: AddressSpace | undefined): void {
    const { name, initializer } = declarator;
    const { type, space } = entity.variable;
    const owner = this.surveyed.at(-1);
    if (owner && space === 'private' && isAggregate(type)) owner.privateBytes += type.size;
    const list = initializer?.kind === 'compoundLiteral' ? initializer.initializer : initializer;
    if (list?.kind !== 'list') return;
    const brace = list.token;
    if (space !== 'constant') {
      this.initializers.set(brace, { brace, type, isPrivate: true });
    } else if (list === initializer || type.kind === 'struct') {
      const uses: Token[] = [];
      this.uses.set(entity, uses);
      const alignment = entity.variable.align ?? type.align;
      const bytes = (littleEndian: boolean): Uint8Array | undefined =>
        this.knowsLayouts ? bytesOf(entity, littleEndian) : undefined;
      const earlyUses = (!this.current && this.earlyUses.get(name.text)) || [];
      const variable = {
        name,
        space: written,
        isConst: !!entity.type.isConst,
        uses,
        earlyUses,
        type,
        alignment,
        bytes,
      };
      this.initializers.set(brace, { brace, type, isPrivate: false, variable });
    }
  }
}

function bytesOf({ type, variable }: VariableEntity, littleEndian: boolean): Uint8Array | undefined {
  if (!variable.initializer || dependsOnAddressWidth(type)) return undefined;
  return constantBytes(variable.initializer, littleEndian, () => 0);
}

/** `tokens` are from `preprocess`, and each must be an object of its own. */
export function survey(tokens: readonly Token[], flags: readonly string[]): Survey {
  const diagnostics = new TolerantDiagnostics();
  const { singlePrecisionConstants } = readFlags(flags);
  const surveyor = new Surveyor(
    { fp64: 'native', int64Atomics: true, singlePrecisionConstants, reflecting: true, findBuiltins: () => [] },
    diagnostics,
  );
  surveyor.knowsLayouts = !tokens.some(({ kind, text }) => kind === 'pragma' && /^pack\b/.test(text));
  const expanded = tokens.flatMap((token) => {
    const macro = token.kind === 'identifier' ? standardMacro(token.text) : undefined;
    return macro && !macro.parameters ? macro.body : token;
  });
  diagnostics.run(() => {
    for (const node of new Parser(expanded, diagnostics).translationUnit()) {
      diagnostics.attempt(() => surveyor.visit(node));
    }
  });
  return { initializers: [...surveyor.initializers.values()], functions: surveyor.surveyed };
}

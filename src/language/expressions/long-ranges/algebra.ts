// Terms as polynomials, so that two spellings of one term can be told to be the same.
import type { Expression } from "../../../model/expression.js";
import type { Integer } from "../../values/values.js";

/** Coefficients, none of them 0, by monomial: the numbers of its atoms, ascending and joined by commas. */
export type Polynomial = ReadonlyMap<string, bigint>;

/** A product or a power with more monomials than this, or of a higher degree, is an atom. */
const MOST_MONOMIALS = 16;
const MOST_DEGREE = 4;

function atomsIn(monomial: string): string[] {
  return monomial === "" ? [] : monomial.split(",");
}

function collected(terms: readonly (readonly [monomial: string, coefficient: bigint])[]): Polynomial {
  const totals = new Map<string, bigint>();
  for (const [monomial, coefficient] of terms) totals.set(monomial, (totals.get(monomial) ?? 0n) + coefficient);
  return new Map([...totals].filter(([, coefficient]) => coefficient !== 0n));
}

function productOf(left: Polynomial, right: Polynomial): Polynomial | undefined {
  const terms = [...left].flatMap(([one, first]) =>
    [...right].map(([other, second]) => [[...atomsIn(one), ...atomsIn(other)].sort().join(), first * second] as const),
  );
  const isSmall =
    terms.length <= MOST_MONOMIALS && terms.every(([monomial]) => atomsIn(monomial).length <= MOST_DEGREE);
  return isSmall ? collected(terms) : undefined;
}

/** Undefined unless the polynomial is a constant. */
export function constantOf(polynomial: Polynomial): number | undefined {
  return polynomial.size > Number(polynomial.has("")) ? undefined : Number(polynomial.get("") ?? 0n);
}

/** An atom is a term that is no sum, product or power. Equal operations on equal polynomials are one atom. */
export class Algebra {
  /** A term for each atom that has been met, in that order. */
  readonly atoms: Expression[] = [];
  private readonly numbers: Map<string | Expression, number> = new Map();
  private readonly known: Map<Expression, Polynomial> = new Map();

  /** The sum of some terms, each times its weight. */
  sum(terms: readonly Integer[], weights: readonly number[]): Polynomial {
    return collected(
      terms.flatMap((term, position) =>
        [...this.of(term)].map(
          ([monomial, coefficient]) => [monomial, BigInt(weights[position]) * coefficient] as const,
        ),
      ),
    );
  }

  /** The coefficients of a polynomial in `atom` alone, from the constant term up. Undefined for any other term. */
  coefficientsOf(term: Integer, atom: Expression): number[] | undefined {
    const [number] = this.of(atom).keys();
    const coefficients = new Array<number>(MOST_DEGREE + 1).fill(0);
    for (const [monomial, coefficient] of this.of(term)) {
      const factors = atomsIn(monomial);
      if (factors.some((factor) => factor !== number) || !Number.isSafeInteger(Number(coefficient))) return undefined;
      coefficients[factors.length] = Number(coefficient);
    }
    return coefficients.slice(0, coefficients.findLastIndex((coefficient) => coefficient !== 0) + 1);
  }

  of(term: Integer): Polynomial {
    if (typeof term === "number") return collected([["", BigInt(term)]]);
    if (!this.known.has(term)) this.known.set(term, this.expanded(term) ?? this.asAtom(term));
    return this.known.get(term) as Polynomial;
  }

  private expanded({ operation, operands }: Expression): Polynomial | undefined {
    if (operation.kind === "constant") return this.of(operation.value);
    if (operation.kind === "sum") return this.sum([...operands, operation.offset], [...operation.weights, 1]);
    if (operation.kind === "multiply") return productOf(this.of(operands[0]), this.of(operands[1]));
    const exponent = operation.kind === "power" ? constantOf(this.of(operands[1])) : undefined;
    if (exponent === undefined || exponent < 1 || exponent > MOST_DEGREE) return undefined;
    const base = this.of(operands[0]);
    let result: Polynomial | undefined = base;
    for (let factors = 1; factors < exponent; factors++) result &&= productOf(result, base);
    return result;
  }

  private asAtom(term: Expression): Polynomial {
    const { operation, operands } = term;
    const parts = operands.map((operand) => [...this.of(operand)].map(String).sort());
    const key = operation.kind === "variable" ? term : JSON.stringify([operation, parts]);
    if (!this.numbers.has(key)) this.numbers.set(key, this.atoms.push(term));
    return new Map([[`${this.numbers.get(key)}`, 1n]]);
  }
}

import type { VNode } from "preact";
import type { Visits } from "unriddle";
import { grouped, MOST_DIGITS } from "../../common/wording.js";

/** An estimate is mostly zeros, so it becomes a power of ten sooner. */
const MOST_DIGITS_ESTIMATED = 9;

export function PowerOfTen({ exponent }: { readonly exponent: number }): VNode {
  if (exponent < 2) return <>{10 ** exponent}</>;
  return (
    <>
      10<span class="visually-hidden"> to the power </span>
      <sup>{exponent}</sup>
    </>
  );
}

/** A number of states, with the words that keep it true. */
export function Figure({ states, isExact, estimate }: Visits): VNode {
  if (!isExact && estimate === undefined) return <>{states > 0n ? `at least ${grouped(states)}` : "not measured"}</>;
  const digits = String(estimate ?? states);
  if (isExact && digits.length <= MOST_DIGITS) return <>{grouped(states)}</>;
  if (digits.length <= MOST_DIGITS_ESTIMATED) return <>about {grouped(BigInt(digits))}</>;
  const [mantissa, carry] = Number(`${digits[0]}.${digits.slice(1, 4)}`)
    .toExponential(1)
    .split("e");
  return (
    <>
      about {mantissa} × <PowerOfTen exponent={digits.length - 1 + Number(carry)} />
    </>
  );
}

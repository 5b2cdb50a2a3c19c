import type { VNode } from "preact";
import type { Explanation, Visits } from "unriddle";
import { grouped, MOST_DIGITS } from "../../common/wording.js";

const WAYS = [
  { way: "exhaustive", name: "Plain enumeration", idea: "Try every combination, and only then test it." },
  {
    way: "backtrack",
    name: "Backtracking",
    idea: "Test each condition as soon as possible, and step back if it fails.",
  },
  { way: "loops", name: "Planned loops", idea: "Reason first, so that most values need never be tried." },
] as const;

const MOST_INTERVALS = 6;

/** The number may be too large for floating point. */
function logarithmOf(states: bigint): number {
  const digits = String(states);
  return states === 0n ? 0 : digits.length + Math.log10(Number(`0.${digits.slice(0, MOST_DIGITS)}`));
}

function Figure({ states, isExact }: Visits): VNode {
  const digits = String(states);
  if (!isExact && states === 0n) return <>not measured</>;
  if (digits.length <= MOST_DIGITS) return <>{isExact ? grouped(states) : `at least ${grouped(states)}`}</>;
  return (
    <>
      {isExact ? "about" : "at least"} {digits[0]}.{digits[1]} × <PowerOfTen exponent={digits.length - 1} />
    </>
  );
}

function PowerOfTen({ exponent }: { readonly exponent: number }): VNode {
  if (exponent < 2) return <>{10 ** exponent}</>;
  return (
    <>
      10<span class="visually-hidden"> to the power </span>
      <sup>{exponent}</sup>
    </>
  );
}

/** The states that each way of searching visits, as bars on a logarithmic scale. */
export function Chart({ visits }: Pick<Explanation, "visits">): VNode {
  const { exhaustive, backtrack } = visits;
  const greatest = Math.max(1, ...WAYS.map(({ way }) => logarithmOf(visits[way].states)));
  const stride = Math.ceil(greatest / MOST_INTERVALS);
  const intervals = Math.ceil(greatest / stride);
  return (
    <figure class="chart" style={{ "--intervals": intervals }}>
      <dl>
        {WAYS.map(({ way, name, idea }) => (
          <div key={way} class={way}>
            <dt>{name}</dt>
            <dd class="figure">
              <Figure {...visits[way]} />
            </dd>
            <dd class="idea muted small">{idea}</dd>
            <dd class="track" aria-hidden="true">
              <div
                class={visits[way].isExact ? "bar" : "bar unfinished"}
                style={{ width: `${(100 * logarithmOf(visits[way].states)) / (stride * intervals)}%` }}
              />
            </dd>
          </div>
        ))}
      </dl>
      <div class="axis muted small" aria-hidden="true">
        {Array.from({ length: intervals + 1 }, (_, tick) => (
          <span key={tick}>
            <span>
              <PowerOfTen exponent={tick * stride} />
            </span>
          </span>
        ))}
      </div>
      <figcaption class="muted small">
        Each mark on the scale is <PowerOfTen exponent={stride} /> times the one before.
        {WAYS.some(({ way }) => !visits[way].isExact) &&
          " A striped bar is a search that was cut short: its true figure may be far larger."}
        {exhaustive.isExact &&
          backtrack.states > exhaustive.states &&
          " Backtracking visits partial assignments too, and here it rules out too few to make up for them."}
      </figcaption>
    </figure>
  );
}

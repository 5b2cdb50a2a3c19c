import type { VNode } from "preact";
import type { Visits } from "unriddle";
import { MOST_DIGITS } from "../../common/wording.js";
import { Figure, PowerOfTen } from "./figure.js";
import type { Way } from "./ways.js";

const MOST_INTERVALS = 6;
/** The scale leaves at least this share of itself after a search that was cut short, to show that it goes on. */
const ROOM_TO_GO_ON = 0.2;

/** The number may be too large for floating point. */
function logarithmOf(states: bigint): number {
  const digits = String(states);
  return states === 0n ? 0 : digits.length + Math.log10(Number(`0.${digits.slice(0, MOST_DIGITS)}`));
}

function isCutShort({ states, isExact, estimate }: Visits): boolean {
  return !isExact && estimate === undefined && states > 0n;
}

function reachOf(visits: Visits): number {
  return logarithmOf(visits.estimate ?? visits.states) / (isCutShort(visits) ? 1 - ROOM_TO_GO_ON : 1);
}

function remarkOn(visits: Visits): string | undefined {
  if (visits.estimate !== undefined) return "Cut short; this is an estimate, from random probes.";
  if (isCutShort(visits)) return "Cut short; the true figure may be far larger.";
  return visits.isExact && visits.states === 0n ? "No loop is needed." : undefined;
}

/** The states that each way of searching visits, as bars on a logarithmic scale. Its words say all that the bars do. */
export function Chart({ ways }: { readonly ways: readonly Way[] }): VNode {
  const figures = ways.flatMap(({ visits, usually }) => [visits ?? [], usually ?? []].flat());
  const greatest = Math.max(1, ...figures.map(reachOf));
  const stride = Math.ceil(greatest / MOST_INTERVALS);
  const intervals = Math.ceil(greatest / stride);
  const [exhaustive, backtrack] = ways.map(({ visits }) => visits);
  return (
    <figure class="chart" style={{ "--intervals": intervals }}>
      <dl>
        {ways.map((way) => (
          <Row key={way.name} {...way} scale={stride * intervals} />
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
        {exhaustive?.isExact &&
          (backtrack?.states ?? 0n) > exhaustive.states &&
          " Backtracking visits partial assignments too, and here it rules out too few to make up for them."}
      </figcaption>
    </figure>
  );
}

/** `scale` is the logarithm of the number at the right-hand end. */
function Row({ name, idea, isPlanned, visits, usually, scale }: Way & { readonly scale: number }): VNode {
  const placeOf = (states: bigint): string => `${(100 * logarithmOf(states)) / scale}%`;
  const remark = visits && remarkOn(visits);
  return (
    <div class={isPlanned ? "planned" : undefined}>
      <dt>{name}</dt>
      <dd class="figure">{visits ? <Figure {...visits} /> : "…"}</dd>
      <dd class="idea muted small">{idea}</dd>
      <dd class="track" aria-hidden="true">
        {visits?.estimate !== undefined && <div class="estimated" style={{ width: placeOf(visits.estimate) }} />}
        {visits && isCutShort(visits) && <div class="onward" style={{ left: placeOf(visits.states) }} />}
        {visits && (visits.isExact || visits.states > 0n) && (
          <div class="bar" style={{ width: placeOf(visits.states) }} />
        )}
        {usually?.isExact && <div class="usual" style={{ left: placeOf(usually.states) }} />}
      </dd>
      {remark && <dd class="remark small">{remark}</dd>}
      {usually && (
        <dd class="remark usually small">
          With every reduction: <Figure {...usually} />.
        </dd>
      )}
    </div>
  );
}

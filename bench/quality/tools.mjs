// What the hand-written programs share.

/** A function that draws a whole number below its argument, by the Lehmer generator. */
export function seeded(seed) {
  let state = 1 + 7919 * seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * count);
  };
}

export function times(length, make = (index) => index) {
  return Array.from({ length }, (_, index) => make(index));
}

export function total(items, amountOf) {
  let sum = 0;
  for (let index = 0; index < items.length; index++) sum += amountOf(items[index], index);
  return sum;
}

/** The first of the items with the least score. */
export function least(items, scoreOf) {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.min(...scores))];
}

export function swap(state, draw) {
  const [one, other] = [draw(state.length), draw(state.length)];
  [state[one], state[other]] = [state[other], state[one]];
}

const RUNS = 3;

/**
 * The least cost of an allowed state in a few runs of simulated annealing. `move` changes a copy of the state, an array.
 * `excess` says how far a state is from being allowed, as a cost.
 */
export function anneal({ start, move, cost, excess = () => 0, hot, cold, steps }) {
  const draw = seeded(1);
  let best = Infinity;
  for (let run = 0; run < RUNS; run++) {
    let state = start;
    let energy = Infinity;
    for (let step = 0; step < steps; step++) {
      const next = state.slice();
      move(next, draw);
      const [own, penalty] = [cost(next), excess(next)];
      if (penalty === 0) best = Math.min(best, own);
      const temperature = hot * (cold / hot) ** (step / steps);
      if (own + penalty > energy - temperature * Math.log((1 + draw(1e9)) / 1e9)) continue;
      state = next;
      energy = own + penalty;
    }
  }
  return best;
}

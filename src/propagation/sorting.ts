/** Past this many moves an item, insertion gives way to a general sort. */
const MOST_MOVES_PER_ITEM = 40;

/** Sorts `order` by ascending `keys[item]`. Between two calls of a propagator little changes, so insertion is quickest. */
export function sortByKey(order: Int32Array, keys: Float64Array): void {
  let movesLeft = MOST_MOVES_PER_ITEM * order.length;
  for (let index = 1; index < order.length && movesLeft >= 0; index++) {
    const item = order[index];
    const key = keys[item];
    let place = index;
    for (; place > 0 && keys[order[place - 1]] > key; place--) order[place] = order[place - 1];
    order[place] = item;
    movesLeft -= index - place;
  }
  if (movesLeft < 0) order.sort((left, right) => keys[left] - keys[right]);
}

/** The position of the last of the first `count` ascending values that is at most `value`; -1 if there is none. */
export function lastAtMost(values: ArrayLike<number>, count: number, value: number): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

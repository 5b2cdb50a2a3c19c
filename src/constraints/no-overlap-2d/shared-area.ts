type Numbers = readonly number[];

/** The cells that two rectangles have in common, added up over all pairs. */
export function sharedArea(xs: Numbers, ys: Numbers, widths: Numbers, heights: Numbers): number {
  let area = 0;
  for (let one = 1; one < xs.length; one++) {
    for (let other = 0; other < one; other++) {
      const width = Math.min(xs[one] + widths[one], xs[other] + widths[other]) - Math.max(xs[one], xs[other]);
      if (width <= 0) continue;
      const height = Math.min(ys[one] + heights[one], ys[other] + heights[other]) - Math.max(ys[one], ys[other]);
      if (height > 0) area += width * height;
    }
  }
  return area;
}

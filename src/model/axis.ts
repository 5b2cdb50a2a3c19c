/** The indices along one dimension of a named array. */
export interface Axis {
  /** The enum that they belong to, or else the name of their range, as in `param days = 1..7`, if it has one. */
  readonly name: string | undefined;
  /** The first index. For an enum it is a member's position, which is also the value of an unknown that takes it. */
  readonly min: number;
  readonly length: number;
  /** All of the enum's members, so item `i` is labelled `members[min + i]`. It is the very `names` of a `Choice` over it. */
  readonly members: readonly string[] | undefined;
  /** On the first axis of an array whose rows disagree somewhere: the axes of the item at a position, from 0. */
  readonly axesOfItem?: (position: number) => readonly Axis[];
}

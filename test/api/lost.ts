// What assignability overlooks: a type that has lost an optional member, or a function its last argument, still fits
// where the old one did. Compiled with the checks that compatibility.ts writes.

/** The argument lists of up to four overloads. */
type Arguments<Callee> = Callee extends {
  (...list: infer First): unknown;
  (...list: infer Second): unknown;
  (...list: infer Third): unknown;
  (...list: infer Fourth): unknown;
}
  ? First | Second | Third | Fourth
  : never;

type Keys<Union> = Union extends object ? keyof Union : never;
type Member<Union, Key> = Union extends object ? (Key extends keyof Union ? Union[Key] : never) : never;

/** The members of `Old`, at any of three depths, that `New` lacks. A tuple's members are its positions. */
type LostMembers<Old, New, Depth extends unknown[] = []> = Depth["length"] extends 3
  ? never
  : Old extends (...list: never) => unknown
    ? never
    : Old extends object
      ? {
          [Key in Keys<Old> & PropertyKey]: Key extends Keys<New>
            ? LostMembers<Member<Old, Key>, Member<New, Key>, [...Depth, Key]>
            : Key;
        }[Keys<Old> & PropertyKey]
      : never;

export type Lost<Old, New> = LostMembers<Old, New> | LostMembers<Arguments<Old>, Arguments<New>>;

/** Compiles only if nothing is lost, and if every `Given` is a `Wanted`. */
export type Holds<_Lost extends never, Wanted, _Given extends Wanted> = true;

// How much room text takes in a terminal.

/** How many columns one code point takes: none for an accent or a joiner, two for Chinese and for emoji. */
export function characterWidth(character: string): number {
  if (/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u.test(character)) return 0;
  const wide =
    /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;
  return wide.test(character) ? 2 : 1;
}

/** How many columns a text without control characters takes. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // A flag, and an emoji with its variation, its skin tone and those joined to it, are each one picture.
  const pictures = /\p{RI}{2}|\p{Emoji}(?:\ufe0f|\p{EMod}|\u200d\p{ExtPict})+/gu;
  let width = 0;
  for (const character of text.replace(pictures, "  ")) width += characterWidth(character);
  return width;
}

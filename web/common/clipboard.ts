/** Whether `text` was copied. A browser may refuse, and has no clipboard for a page that comes by plain HTTP. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

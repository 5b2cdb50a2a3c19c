/** Hands the text to the browser, to save as a file. */
export function download(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Some browsers begin to read only after asking the user.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Hands the contents to the browser, to save as a file. */
export function download(name: string, type: string, contents: string | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  // Some browsers begin to read only after asking the user.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

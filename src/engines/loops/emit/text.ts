// The user's text in a program: as an identifier, a comment or a string, and never as code.

/** The keywords of both languages, Node's globals, and the names that C's compilers and headers take. */
const RESERVED: ReadonlySet<string> = new Set(
  `Array Boolean Infinity JSON Map Math NaN Number Set String Uint8Array BigInt arguments async await case catch class console
  const debugger default delete document eval export exports extends finally function globalThis implements import in instanceof
  interface let module new null package private protected public require super this throw try undefined var window with yield
  alignas alignof asm auto bool break char constexpr continue do double else enum errno extern false float for goto i386 if inline
  int linux long main nullptr register restrict return short signed sizeof static static_assert struct switch thread_local true
  typedef typeof typeof_unqual union unix unsigned void volatile while
  BUFSIZ EOF FILE NULL NFDBITS L_ctermid L_cuserid L_tmpnam P_tmpdir clearerr ctermid cuserid fclose fdopen feof ferror fflush fgetc
  fgetpos fgets fileno flockfile fmemopen fopen fopencookie fputc fputs fread freopen fseek fseeko fsetpos ftell ftello ftrylockfile
  funlockfile fwrite getc getchar getdelim getline gets getw open_memstream pclose perror popen putc putchar puts putw remove rename
  renameat rewind setbuf setbuffer setlinebuf setvbuf stderr stdin stdout tempnam tmpfile tmpnam ungetc va_list
  a64l abort abs aligned_alloc alloca arc4random arc4random_buf arc4random_uniform at_quick_exit atexit atof atoi atol atoll bsearch
  calloc clearenv div ecvt exit fcvt fd_mask fd_set free gcvt getenv getloadavg getsubopt initstate l64a labs lcong48 ldiv llabs
  lldiv malloc mblen mbstowcs mbtowc mkdtemp mkstemp mkstemps mktemp on_exit posix_memalign pselect putenv qecvt qfcvt qgcvt qsort
  quick_exit rand random realloc reallocarray realpath rpmatch seed48 select setenv setstate srand srandom system uint ulong
  unsetenv ushort u_char u_int u_long u_short valloc wcstombs wctomb`.split(/\s+/),
);

/** Families of names that C's headers take. */
const RESERVED_FORMS =
  /^_|_(t|r|unlocked)$|(printf|scanf|rand48)$|^strto[a-z]{1,3}$|^([bl]e\d\dtoh|hto[bl]e\d\d)$|^[A-Z]{2}[A-Z\d]*_[A-Z\d_]+$|^W[A-Z]{5,}$/;

const LONGEST_IDENTIFIER = 40;

/** An identifier of both languages that keeps the text's letters, in whatever script. `isTaken` names the program's own. */
export function identifierOf(text: string, isTaken: (identifier: string) => boolean): string {
  // Compilers differ over the letters that have another form, and over marks.
  const letters = Array.from(
    text.normalize("NFKC").replace(/(?:(?!\p{ID_Continue}).|[^\p{L}\p{Nd}\p{Mn}\p{Mc}_])+/gsu, "_"),
  );
  const whole = letters.slice(0, LONGEST_IDENTIFIER).join("");
  const plain = (whole === text ? whole : whole.replace(/^_+|_+$/g, "")) || "value";
  const isSafe = /^\p{L}/u.test(plain) && !RESERVED.has(plain) && !RESERVED_FORMS.test(plain);
  const base = isSafe ? plain : `the_${plain}_`;
  let identifier = base;
  for (let number = 2; isTaken(identifier) || RESERVED.has(identifier); number++)
    identifier = `${base}${/\d$/.test(base) ? "_" : ""}${number}`;
  return identifier;
}

/** A comment that nothing in `text` can end or continue: no line break, and no backslash, also as a trigraph. */
export function comment(text: string): string {
  return `// ${text.replace(/[\p{C}\p{Zl}\p{Zp}\\]/gu, " ").replace(/\?(?=\?)/g, "? ")}`.trimEnd();
}

/** A string literal of C. Octal escapes have a fixed length, so what follows one cannot extend it. */
export function stringInC(text: string): string {
  const escaped = (character: string): string => {
    if (/["\\?]/.test(character)) return `\\${character}`;
    if (character === "\n") return "\\n";
    return Array.from(new TextEncoder().encode(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  };
  return `"${text.replace(/["\\?]|[^\p{L}\p{N} -~]/gu, escaped)}"`;
}

export function stringInJavaScript(text: string): string {
  const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);
}

// The user's text in a program: as an identifier, a comment or a string, and never as code.

export type Language = "js" | "c";

const IN_BOTH =
  "break case const continue default do else enum false for if return static switch true typeof void while";

/** The keywords of each language, the globals that its programs use, and the names that C's compilers and headers take. */
const RESERVED: Readonly<Record<Language, string>> = {
  js: `Array BigInt Boolean Infinity JSON Map Math NaN Number Set String Uint8Array arguments await catch class console debugger delete
  eval export exports extends finally function implements import in instanceof interface let module new null package private
  protected public require super this throw try undefined var with yield`,
  c: `alignas alignof asm auto bool char constexpr double errno extern float goto i386 inline int linux long main nullptr register
  restrict short signed sizeof static_assert struct thread_local typedef typeof_unqual union unix unsigned volatile
  WCONTINUED WEXITED WEXITSTATUS WIFCONTINUED WIFEXITED WIFSIGNALED WIFSTOPPED WNOHANG WNOWAIT WSTOPPED WSTOPSIG WTERMSIG WUNTRACED
  BUFSIZ EOF FILE NULL NFDBITS L_ctermid L_cuserid L_tmpnam P_tmpdir clearerr ctermid cuserid fclose fdopen feof ferror fflush fgetc
  fgetpos fgets fileno flockfile fmemopen fopen fopencookie fputc fputs fread freopen fseek fseeko fsetpos ftell ftello ftrylockfile
  funlockfile fwrite getc getchar getdelim getline gets getw open_memstream pclose perror popen putc putchar puts putw remove rename
  renameat rewind setbuf setbuffer setlinebuf setvbuf stderr stdin stdout tempnam tmpfile tmpnam ungetc va_list
  a64l abort abs aligned_alloc alloca arc4random arc4random_buf arc4random_uniform at_quick_exit atexit atof atoi atol atoll bsearch
  calloc clearenv div ecvt exit fcvt fd_mask fd_set free gcvt getenv getloadavg getsubopt initstate l64a labs lcong48 ldiv llabs
  lldiv malloc mblen mbstowcs mbtowc mkdtemp mkstemp mkstemps mktemp on_exit posix_memalign pselect putenv qecvt qfcvt qgcvt qsort
  quick_exit rand random realloc reallocarray realpath rpmatch seed48 select setenv setstate srand srandom system uint ulong
  unsetenv ushort u_char u_int u_long u_short valloc wcstombs wctomb`,
};

/** Families of names that C's headers take. */
const RESERVED_IN_C =
  /_(t|r|unlocked)$|(printf|scanf|rand48)$|^strto[a-z]{1,3}$|^([bl]e\d\dtoh|hto[bl]e\d\d)$|^[A-Z]{2}[A-Z\d]*_[A-Z\d_]*[A-Z\d]$/;

const reserved: Partial<Record<Language, ReadonlySet<string>>> = {};

export function isReserved(identifier: string, language: Language): boolean {
  reserved[language] ??= new Set(`${IN_BOTH} ${RESERVED[language]}`.split(/\s+/));
  return reserved[language].has(identifier) || (language === "c" && RESERVED_IN_C.test(identifier));
}

const LONGEST_IDENTIFIER = 40;

/** An identifier that keeps the text's letters, in whatever script. `isTaken` names the program's own. */
export function identifierOf(text: string, language: Language, isTaken: (identifier: string) => boolean): string {
  // Compilers differ over the letters that have another form, and over marks.
  const letters = Array.from(text.normalize("NFKC").replace(/(?:\P{ID_Continue}|[^\p{L}\p{Nd}\p{Mn}\p{Mc}_])+/gu, "_"));
  const plain =
    letters
      .slice(0, LONGEST_IDENTIFIER)
      .join("")
      .replace(/^_+|_+$/g, "")
      .normalize("NFKC") || "value";
  const word = /^\p{L}/u.test(plain) ? plain : `the${plain}`;
  const base = isReserved(word, language) ? `${word}_` : word;
  let identifier = base;
  for (let number = 2; isTaken(identifier) || isReserved(identifier, language); number++) {
    identifier = `${base}${/\d$/.test(base) ? "_" : ""}${number}`;
    if (isReserved(identifier, language)) identifier += "_";
  }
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

// How programs print a place in source code. A new format is one more row.

export interface TraceFormat {
  /** It captures `path` or `name`, and may capture `line`, `package` and `source`, which is the text of that line. */
  readonly pattern: RegExp;
  /** Which end of a trace has the innermost frame. A diagnostic is one place that stands alone. */
  readonly order: "innermost-first" | "innermost-last" | "diagnostic";
}

/** A line break, and whatever a log collector puts before each line. Where the lines were joined, it is a space. */
const BREAK = String.raw`(?:[ \t]{0,9}\n{1,2}(?:[^\n]{0,160}?[ \t])??|[ \t]{1,40})`;

/** Every repeat is bounded, so that no text makes a pattern slower than linear. */
const PARTS = {
  BREAK,
  /** A folder of routes may be named `(group)` or `[id]`. */
  PATH: String.raw`(?<![^\s"'\x60(<>[\],;=|*])(?<path>(?:[^\s"'\x60()<>[\],;=|*]|(?<=[/\\])[([]{1,2}[\w.=-]{1,40}[)\]]{1,2}){1,300}(?:\.[A-Za-z]\w{0,9}|(?<=Make|Docker|Rake|Gem)file))`,
  /** Inside a frame's own punctuation, a path may hold brackets and end with a query string. */
  URL: String.raw`(?<path>[^\n?]{1,300}?\.[A-Za-z]\w{0,9})(?:\?[^\s:]{0,100})?`,
  LINE: String.raw`(?<line>\d{1,7})`,
  NAME: String.raw`(?<name>[^\s()]{1,200})`,
  /** A method of .NET with its parameters, and any local function of it. */
  METHOD: String.raw`(?<!\S)(?<name>[^\s(]{1,300}) ?\([^)\n]{0,500}\)(?:\+\w{1,20}\(\))?`,
  /** Ruby's name for a method or a block in one. Markdown may have taken its backtick. */
  LABEL: String.raw`[\x60']?(?:[^'\x60\n]{0,40} in )?(?<name>[^'\x60\n]{1,200})['\x60]`,
  /** The indented line below a frame. */
  SOURCE: String.raw`(?:[^\n]{0,200}\n[ \t]{1,40}(?![ \t]|File "|[\^~+])(?<source>[^\n]{1,300}))?`,
  /** PHP names the function that a line is in on the frame below, as what that frame calls. */
  CALLEE: String.raw`(?=(?:(?! #\d)[^\n]){0,900}?${BREAK}(?:(?:Stack trace:|\[stacktrace\])${BREAK})?#\d{1,4} [^\n]{1,300}?[)\]]: (?!require|include)(?<name>[^\s({]{1,200})\(|)`,
  /** IPython shows a few lines below a frame, with an arrow at the one that ran. */
  ARROW: String.raw`[^\n]{0,500}\n(?:(?: {0,9}\d[^\n]{0,300}| {0,9}\(\.\.\.\)[^\n]{0,40})?\n){0,20}-{0,9}> {0,9}(?<line>\d{1,7}) (?<source>[^\n]{0,300})`,
};

const format = (order: TraceFormat["order"], { source }: RegExp): TraceFormat => ({
  order,
  pattern: new RegExp(
    source.replace(
      /BREAK|METHOD|LABEL|PATH|URL|LINE|NAME|SOURCE|CALLEE|ARROW/g,
      (part) => PARTS[part as keyof typeof PARTS],
    ),
    "gm",
  ),
});

/** Where two rows match the same text, the earlier one has it. */
export const TRACE_FORMATS: readonly TraceFormat[] = [
  // Sentry's page for the JVM, which gives a class where Python's gives a file.
  format(
    "innermost-first",
    /(?<![\w./])(?<package>[a-z][\w.]{0,200})\.(?<name>[A-Z][\w$]{1,200} in [\w$<>]{1,200}) at line LINE/,
  ),
  // Python's faulthandler and Python itself, Django's debug page in its two styles, Sentry and pdb.
  format("innermost-first", /File "(?<path>[^"\n]{1,300})", line LINE in NAME/),
  format("innermost-last", /File "(?<path>[^"\n]{1,300})", line LINE(?:, in NAME)?SOURCE/),
  format("innermost-last", /PATH, line LINE, in NAMESOURCE/),
  format("innermost-last", /File "(?<path>[^"\n]{1,300})" in NAME\n {1,9}LINE\. {1,80}(?<source>[^\n]{1,300})/),
  format("innermost-last", /PATH in NAME at line LINE/),
  format("innermost-last", /PATH\(LINE\)NAME\(\)(?:\n-> (?<source>[^\n]{1,300}))?/),
  // IPython in its two styles, Rich, and pytest's short and long forms.
  format("innermost-last", /PATH(?::\d{1,7},)? in NAME\(ARROW/),
  format("innermost-last", /PATH:LINE,? in (?<name>[\w.<>]{1,200})(?=\(| {0,200}│|$)/),
  format("innermost-last", /PATH:LINE: in (?<name>[\w.<>]{1,200})$SOURCE/),
  format(
    "innermost-last",
    /^(?:>? {2,80}(?<source>[^\n]{1,300})\n(?:(?:E[^\n]{0,500}|[ ^~]{0,300})\n){1,40})?PATH:LINE: ?(?:\w{0,60}(?:Error|Exception|Warning))?$/,
  ),
  // The JVM. The folders of the file are those of its package.
  format(
    "innermost-first",
    /(?:\bat |^[ \t]{0,9}(?=\S{1,400}\.(?:java|kt):\d))(?:[\w.@$+-]{0,80}\/){0,2}(?:(?<package>[\w.]{1,200})\.)?(?<name>[\w$]{1,200}\.[\w$<>-]{1,200})(?: (?=\(\S{1,99}\.(?:java|kt):))?\((?:(?<path>[\w$-]{1,100}\.\w{1,9})|Unknown Source|SourceFile|r8-map-id-\w{1,80})(?::LINE)?\)/,
  ),
  // Maven's summary of a failed test, which gives classes and no files.
  format("innermost-last", /(?<=^(?:\[ERROR\])? {1,4}|\d->)(?<name>[A-Z][\w$]{0,200}\.\w{1,200}):LINE(?=->| )/),
  // .NET in any natural language, with Mono and Unity; then its error page, a test runner, and a build with no debug symbols.
  format(
    "innermost-first",
    /(?:\bat )?METHOD(?: \[0x\w{1,16}\])? \(?\S{1,4} (?<path>[^\n]{1,300}?\.(?:cs|fs|vb|razor|cshtml)):(?:[^\s\d]{1,8} )?LINE/,
  ),
  format("innermost-first", /METHOD in (?<path>\S{1,200}\.(?:cs|razor|cshtml))$/),
  format("innermost-first", /PATH\(LINE,\d{1,5}\): at METHOD/),
  format(
    "innermost-first",
    /^[ \t]{0,40}(?:at|bei|à|en|em|в|在|場所) (?<name>[^\s(]{1,200}\.[^\s(]{1,100})\([^)\n]{0,500}\)$/,
  ),
  // Rust's backtrace, with debug symbols and without, and its panic.
  format(
    "innermost-first",
    /(?<!\S)\d{1,4}: {1,20}(?:0x\w{1,16} - )?(?<name>\S{1,300}(?: (?:as|for|\S{1,99} for) \S{1,300}){0,4})(?:(?<=[,)]) [^\n]{1,900}(?=\n))?BREAKat URL:LINE/,
  ),
  format("innermost-first", /^ {0,9}\d{1,4}: {1,20}(?:0x\w{1,16} - )?(?<name>\w{1,80}::\S{1,300})$/),
  format("innermost-first", /panicked at (?:'[^\n]{0,300}', )?PATH:LINE/),
  // Node and Chrome, with a function and without; then Firefox and Safari.
  format(
    "innermost-first",
    /\bat (?:async |new |get |set ){0,2}NAME(?: \[as [^\]\s]{1,99}\])? \(URL:LINE(?::\d{1,7})?\)/,
  ),
  format("innermost-first", /^[ \t]{0,40}at (?:async )?URL:LINE:\d{1,7}$/),
  format("innermost-first", /^[ \t]{0,40}(?<name>[\w$./<*]{0,200})@URL:LINE:\d{1,7}$/),
  // Node's test runner leaves out the `at`.
  format("innermost-first", /(?<=stack: \|-\n[ \t]{1,40})URL:LINE:\d{1,7}$/),
  // A browser's console, which AVA and py-spy also write as; then Next.js's overlay, and Vitest.
  format(
    "innermost-first",
    /^[ \t›]{0,40}(?:async )?(?<name>[\w$.<>]{1,200}) (?:@ |\(|(?=https?:))PATH:LINE(?::\d{1,7})?\)?$/,
  ),
  format("innermost-first", /PATH \(LINE:\d{1,7}\)(?: @ NAME)?$/),
  format("innermost-first", /❯ (?:NAME )?URL:LINE:\d{1,7}$/),
  // Go, and its web frameworks' recovery handlers.
  format(
    "innermost-first",
    /^(?<path>\S{1,300}\.go):LINE \(0x\w{1,16}\)\n\s{1,9}(?<name>\S{1,200}): (?<source>[^\n]{1,300})/,
  ),
  format(
    "innermost-first",
    /(?<!\S)(?=[^\s:]{0,300}\w\.[\w(])(?<name>[^\s:]{1,300}?)(?:\([^()\n]{0,500}\)| in goroutine \d{1,9}|(?=\s))BREAK(?<path>\S{1,300}\.go):LINE(?= \+0x| {0,9}$)/,
  ),
  // Ruby, which for a time printed to a terminal in reverse.
  format("innermost-last", /(?<=\d: from (?:[^\n]{1,400}\n)?)PATH:LINE:in LABEL/),
  format("innermost-first", /PATH:LINE ?:in LABEL/),
  // PHP.
  format(
    "innermost-first",
    /\b(?:in|at) (?:[A-Z]:\\[^\n:]{1,200}? )?PATH(?::| on line )LINE(?=\)?BREAK?(?:Stack trace|\[stacktrace))CALLEE/,
  ),
  format("innermost-first", /#\d{1,4} URL\(LINE\): CALLEE/),
  // Symfony's error page.
  format("innermost-first", /(?:\bat |\()PATH(?<=\.php):LINE\)?(?=\n {1,9}at (?<name>[^\s(]{1,200})\()/),
  // Perl, which names a line's function on the frame below.
  format("innermost-first", /\bat PATH line LINE\.?(?=\n\s{1,9}(?<name>[\w:]{1,200})\(.{0,500} called at )/),
  // Elixir, Lua and Dart.
  format("innermost-first", /PATH:LINE: (?:anonymous fn\/\d in )?(?<name>[A-Z][\w.?!]{1,200})\/\d{1,2}$/),
  format("innermost-first", /PATH:LINE: in (?:function|method|local|field|upvalue) '(?<name>[^'\n]{1,200})'/),
  format("innermost-first", /#\d{1,4} {1,9}NAME(?: closure>)? \((?:package:\w{1,80}\/|file:\/\/)URL:LINE/),
  // Apple's crash reports.
  format(
    "innermost-first",
    /\b0x\w{1,16} (?:[^\n]{0,99} in )?(?:static |specialized |@objc ){0,3}(?<name>[\w.]{1,200})[^\n]{0,500}? \+ \d{1,9} \(PATH:LINE\)/,
  ),
  // Valgrind and lldb, then gdb and the sanitizers.
  format("innermost-first", /\b(?:at|by) 0x\w{1,16}: (?<name>[\w:~]{1,200})[^\n]{0,500}? \(PATH:LINE\)/),
  format("innermost-first", /frame #\d{1,4}: [^`\n]{1,120}`(?<name>[\w:~.]{1,200})[^\n]{0,500}? at PATH:LINE/),
  format(
    "innermost-first",
    /(?:#\d{1,4} {1,4}(?:0x\w{1,16} in )?|^0x\w{1,16} in )(?<name>[\w:~]{1,200})[^\n]{0,500}? PATH:LINE/,
  ),
  // GCC and its linker name the function above a finding, and C's `assert` and Minitest do so beside it.
  format(
    "diagnostic",
    /[Ii]n (?:member )?function [‘'`](?:[^\n(]{0,99} )?(?<name>[\w:~]{1,200})[^\n]{0,500}:\nPATH:(?:LINE|(?=\(\.text))/,
  ),
  format("diagnostic", /PATH:LINE: (?:[^\n(]{0,99} )?(?<name>[\w:~]{1,200})(?:\([^\n]{0,300})?: Assertion /),
  format("diagnostic", /^(?<name>[\w:]{1,200}#\w{1,200}) \[PATH:LINE\]/),
  // pytest's summary gives a test by its name alone.
  format("diagnostic", /(?<=^(?:FAILED|ERROR) )PATH::(?<name>[\w:]{1,200})/),
  // A file's name above its findings, as ESLint, PHPStan and PHP_CodeSniffer print it. Its first error counts, if it has one.
  format(
    "diagnostic",
    /^PATH\n(?: {0,9}\d{1,7}:\d{1,5} {1,9}[wW]arning[^\n]{0,300}\n){0,50} {0,9}LINE:\d{1,5} {1,9}[eE]rror/,
  ),
  format("diagnostic", /^PATH\n {0,9}LINE:\d{1,5} {1,9}[wW]arning/),
  format("diagnostic", /\b(?:Line|FILE:) {1,9}PATH {0,200}\n(?:(?:[ -]{1,300}|FOUND [^\n]{1,80})\n){1,3} {0,9}:?LINE /),
  // webpack and the annotations of GitHub Actions, then Babel and Loguru.
  format("diagnostic", /PATH(?: (?=\d{1,7}:\d)|,line=)LINE/),
  format("diagnostic", /PATH: [^\n]{1,200}? \(LINE:\d{1,5}\)/),
  format("diagnostic", /\| (?<name>[\w.]{1,200}:\w{1,80}):LINE - /),
  // Compilers, linters and loggers: `path:3:1`, `path(3,1)` and `path:[3,1]`. Then a link's `path#L3`, and what people write.
  format("diagnostic", /PATH(?::\[?|(?:: )?\(|\t)LINE(?![\w.]\w)/),
  format(
    "diagnostic",
    /PATH(?:(?:\?[\w=&-]{1,80})?#(?:L|lines-)|[`'"]?(?:[,:]? \(?(?:on |at )?lines? |:\[line | L))LINE(?![\w.]\w)/,
  ),
  format("diagnostic", /\b[lL]ine LINE (?:of|in) [`'"]?PATH/),
];

// The evidence that an import comes from outside: the standard library has it, or a manifest names it.
import { readSource } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";

/** From Python's `sys.stdlib_module_names`. */
const STANDARD_LIBRARY = new Set(
  `__future__ abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
  binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys
  compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses
  dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler
  fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp
  gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword
  lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb
  pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
  select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
  tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace
  traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave
  weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);
const MANIFEST =
  /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|environment\.ya?ml|[^/]*requirements[^/]*\.(?:txt|in)|requirements\/[^/]+)$/;

/** A manifest names distributions, and most hold their module's name, as `PyYAML` and `python-dateutil` do. */
export function declaredModules(files: FileSet): (top: string) => boolean {
  const manifests = files.files.flatMap(({ path }) => (MANIFEST.test(path) ? readSource(files, path) : []));
  // These map the project's own name to a folder, and are no dependency.
  const text = manifests
    .join("\n")
    .replace(/^[ \t]*(?:name|packages|package[_-]dir)\s*=.*/gm, "")
    .toLowerCase()
    .replaceAll("-", "_");
  return (top) => STANDARD_LIBRARY.has(top) || text.includes(top.toLowerCase());
}

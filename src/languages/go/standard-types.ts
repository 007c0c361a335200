import { words } from "../../syntax/nodes.js";

const IO = ["Read", "Write", "Seek", "Close"];
/** The interfaces of `io` are named for their methods, as `ReadWriteCloser` is. */
const ioInterfaces = Array.from({ length: 15 }, (_, index) => {
  const methods = IO.filter((_, bit) => (index + 1) & (1 << bit));
  return `${methods.join("").replace(/e?$/, "er")} ${methods.join(" ")}`;
});

/** The standard types that are often embedded, each with all of its methods. */
export const STANDARD_METHODS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  [
    ...ioInterfaces,
    "error Error",
    "Stringer String",
    "ReaderAt ReadAt",
    "WriterAt WriteAt",
    "ReaderFrom ReadFrom",
    "WriterTo WriteTo",
    "Locker Lock Unlock",
    "Mutex Lock TryLock Unlock",
    "RWMutex Lock RLock RLocker RUnlock TryLock TryRLock Unlock",
    "WaitGroup Add Done Go Wait",
    "Once Do",
    "ResponseWriter Header Write WriteHeader",
    "Flusher Flush",
    "Hijacker Hijack",
    "CloseNotifier CloseNotify",
    "RoundTripper RoundTrip",
    "context.Context Deadline Done Err Value",
    "sort.Interface Len Less Swap",
    "http.Handler ServeHTTP",
    "net.Conn Close LocalAddr Read RemoteAddr SetDeadline SetReadDeadline SetWriteDeadline Write",
    "net.Listener Accept Addr Close",
    "fs.FS Open",
    "fs.File Close Read Stat",
    `os.File Chdir Chmod Chown Close Fd Name Read ReadAt ReadDir ReadFrom Readdir Readdirnames Seek SetDeadline
      SetReadDeadline SetWriteDeadline Stat Sync SyscallConn Truncate Write WriteAt WriteString WriteTo`,
    "bytes.Reader Len Read ReadAt ReadByte ReadRune Reset Seek Size UnreadByte UnreadRune WriteTo",
    "FileInfo IsDir ModTime Mode Name Size Sys",
  ].map((row) => {
    const [name = "", ...methods] = words(row);
    return [name, new Set(methods)];
  }),
);

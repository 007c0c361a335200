import { describe, expect, it } from "vitest";
import { platformsOf } from "../../src/languages/go/platforms.js";
import { checkCallers } from "./check.js";

describe("a function with one body for each platform", () => {
  it("is called only from the files that are built with it", () =>
    checkCallers({
      "go.mod": "module shop",
      "disk/lock_windows.go": "package disk\nfunc <|>Lock() {}",
      "disk/lock_other.go": "// A licence.\n\n//go:build !windows\n\npackage disk\nfunc Lock() {}",
      "disk/open.go": "package disk\nfunc open() { Lock() } // probable",
      "disk/open_windows_test.go": "package disk\nfunc a() { Lock() } // resolved",
      "disk/open_linux_arm64.go": "package disk\nfunc b() { Lock() }",
      "disk/linux.go": "package disk\nfunc c() { Lock() } // probable",
      "disk/late.go": "package disk\n//go:build linux\nfunc d() { Lock() } // probable",
      "app/a.go": '//go:build windows && cgo\n\npackage app\nimport "shop/disk"\nfunc a() { disk.Lock() } // resolved',
      "app/b.go": '//go:build unix\n\npackage app\nimport "shop/disk"\nfunc b() { disk.Lock() }',
    }));

  it("is told from its twin as a method too", () =>
    checkCallers({
      "go.mod": "module shop",
      "file_linux.go": "package disk\ntype file struct{}\nfunc (f file) <|>sync() {}",
      "file_darwin.go": "package disk\ntype file struct{}\nfunc (f file) sync() {}",
      "save_android.go": "package disk\nfunc save(f file) { f.sync() } // resolved",
      "save_ios.go": "package disk\nfunc save(f file) { f.sync() }",
    }));
});

it.each([
  ["linux", "darwin", false],
  ["linux", "amd64", true],
  ["linux || darwin", "darwin && !arm64", true],
  ["!(linux || darwin)", "darwin", false],
  ["linux || windows && arm", "windows && amd64", false],
  ["linux || purego", "windows", true],
  ["!(windows && purego)", "windows", true],
  ["unix", "illumos", true],
  ["unix", "wasip1", false],
  ["linux &&", "windows", true],
  ["(linux", "windows", true],
  ["linux darwin", "windows", true],
  ["linux && windows", "darwin", true],
  ["(".repeat(100_000), "darwin", true],
])("tells whether the constraints of row %# can both hold", (a, b, meet) =>
  expect((platformsOf("a.go", a) & platformsOf("b.go", b)) !== 0n).toBe(meet),
);

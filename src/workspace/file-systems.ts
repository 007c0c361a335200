import { statfsSync, type Stats } from "node:fs";

/** ext2-4, XFS, Btrfs, tmpfs, overlay, ZFS and F2FS. */
const LOCAL_TYPES = new Set([0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010]);

/** Whether a change in this folder is known to queue its event, and to stamp the folder, before the write returns. */
export const isOnLocalDisk = (folder: string): boolean =>
  process.platform === "linux" && LOCAL_TYPES.has(statfsSync(folder).type >>> 0);

/**
 * Whether a change to a folder's list of names is known to move its stamp. macOS and Windows do not name the file system, but
 * APFS and NTFS, which do move it, stamp to less than a millisecond, and FAT, which does not, to ten or more.
 */
export const stampsItsFolders = (folder: string, { ctimeMs }: Stats): boolean =>
  process.platform === "linux" ? isOnLocalDisk(folder) : !Number.isInteger(ctimeMs);

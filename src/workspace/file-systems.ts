import { statfsSync } from "node:fs";

/** ext2-4, XFS, Btrfs, tmpfs, overlay, ZFS and F2FS. */
const LOCAL_TYPES = new Set([0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010]);

/** Whether a change in this folder is known to queue its event, and to stamp the folder, before the write returns. */
export const isOnLocalDisk = (folder: string): boolean =>
  process.platform === "linux" && LOCAL_TYPES.has(statfsSync(folder).type >>> 0);

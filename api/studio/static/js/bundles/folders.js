// A chosen or dropped folder as one ZIP archive, which is what the server takes.

import { zipOf } from "./zip.js";

// The server would leave these out too. They are private, so they do not even travel.
const LEFT_OUT = /^\.|^node_modules$|\.map$/;

/** The files of an <input webkitdirectory>. @param {File[]} files */
export function zipOfChosen(files) {
  const [name] = files[0].webkitRelativePath.split("/");
  const members = files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
  return zipOf(name, members.filter(({ path }) => !path.split("/").some((part) => LEFT_OUT.test(part))));
}

/** @param {FileSystemDirectoryEntry} folder @returns {Promise<{ path: string, file: File }[]>} */
async function membersOf(folder, prefix = "") {
  const reader = folder.createReader();
  /** A reader gives a hundred at a time. @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const members = [];
  for (let entries = await next(); entries.length; entries = await next()) {
    for (const entry of entries.filter(({ name }) => !LEFT_OUT.test(name))) {
      const path = prefix + entry.name;
      if (isFolder(entry)) members.push(await membersOf(entry, `${path}/`));
      else members.push([{ path, file: await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) }]);
    }
  }
  return members.flat();
}

/** @param {FileSystemEntry | null} entry @returns {entry is FileSystemDirectoryEntry} */
const isFolder = (entry) => Boolean(entry?.isDirectory);

/** It must be called while the drop is being handled. @param {DataTransfer} transfer @returns {Promise<File[]>} */
export function droppedFiles(transfer) {
  const entries = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => item.webkitGetAsEntry());
  return Promise.all(
    [...transfer.files].map(async (file, at) => {
      const entry = entries[at];
      return isFolder(entry) ? zipOf(entry.name, await membersOf(entry)) : file;
    }),
  );
}

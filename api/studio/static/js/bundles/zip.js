// Writes a ZIP archive without compression: sections 4.3.7, 4.3.12 and 4.3.16 of PKWARE's APPNOTE.

const MOST = 0xffff; // Members that the format can count.
const [VERSION, UTF8, FIRST_DAY] = [20, 0x800, 0x21];

const REMAINDERS = Uint32Array.from({ length: 256 }, (_, byte) => {
  let rest = byte;
  for (let bit = 0; bit < 8; bit++) rest = rest & 1 ? 0xedb88320 ^ (rest >>> 1) : rest >>> 1;
  return rest;
});

/** @param {Uint8Array} bytes */
function checksum(bytes) {
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) sum = REMAINDERS[(sum ^ bytes[at]) & 0xff] ^ (sum >>> 8);
  return ~sum;
}

/** @param {number[]} values */
const shorts = (...values) => values.flatMap((value) => [value & 0xff, (value >>> 8) & 0xff]);
/** @param {number[]} values */
const longs = (...values) => values.flatMap((value) => shorts(value, value >>> 16));

/** @param {string} folder @param {{ path: string, file: File }[]} members */
export async function zipOf(folder, members) {
  if (members.length > MOST) throw new Error(`${folder} has over ${MOST.toLocaleString("en")} files: give the folder of its build.`);
  const [parts, directory] = [/** @type {BlobPart[]} */ ([]), /** @type {BlobPart[]} */ ([])];
  let offset = 0;
  for (const { path, file } of members) {
    const name = new TextEncoder().encode(path);
    const sum = checksum(new Uint8Array(await file.arrayBuffer()));
    const shared = [...shorts(VERSION, UTF8, 0, 0, FIRST_DAY), ...longs(sum, file.size, file.size), ...shorts(name.length, 0)];
    const head = Uint8Array.of(...longs(0x04034b50), ...shared, ...name);
    parts.push(head, file);
    directory.push(Uint8Array.of(...longs(0x02014b50), ...shorts(VERSION), ...shared, ...shorts(0, 0, 0), ...longs(0, offset), ...name));
    offset += head.length + file.size;
  }
  const listing = new Blob(directory);
  const end = Uint8Array.of(...longs(0x06054b50), ...shorts(0, 0, members.length, members.length), ...longs(listing.size, offset), ...shorts(0));
  return new File([...parts, listing, end], `${folder}.zip`);
}

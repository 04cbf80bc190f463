// Holds a file open as an editor does, letting others only read it. Makes the file `held`, and ends at `release`.
const { existsSync, writeFileSync } = require('node:fs')

const [koffi, path, held, release] = process.argv.slice(2)
const [GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING] = [0x80000000, 1, 3]

// A file that Node itself opens can still be deleted, so this asks Windows directly.
const createFile = require(koffi)
  .load('kernel32.dll')
  .func('intptr CreateFileW(str16, uint32, uint32, void *, uint32, uint32, void *)')
if (createFile(path, GENERIC_READ, FILE_SHARE_READ, null, OPEN_EXISTING, 0, null) === -1)
  throw new Error(`could not open ${path}`)

writeFileSync(held, '')
setInterval(() => existsSync(release) && process.exit(), 10)

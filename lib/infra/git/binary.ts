import { inflateSync } from 'node:zlib'
import { invalidFile, PatchError, patchTooLarge } from '@/lib/domain/patch/problems'
import type { BinaryHunk, Bytes } from '@/lib/domain/patch/types'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'

const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~'
const LINE_LENGTHS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'
const DIGITS = Array.from({ length: 256 }, (_, code) => BASE85.indexOf(String.fromCharCode(code)))

export function damagedBinary(path: Bytes): PatchError {
  return invalidFile(path, localize(PATCH_TEXT, 'file.damagedBinary'))
}

/** The content that a `GIT binary patch` gives. Sizes are checked against `room` before any memory is taken. */
export function applyBinary(path: Bytes, old: Buffer, hunk: BinaryHunk, room: number): Buffer {
  if (hunk.size > room) throw patchTooLarge('patchContentBytes')
  try {
    const data = inflateSync(decodeLines(hunk.lines), { maxOutputLength: Math.max(hunk.size, 1) })
    if (data.length !== hunk.size) throw damagedBinary(path)
    return hunk.method === 'literal' ? data : applyDelta(old, data, room)
  } catch (error) {
    throw error instanceof PatchError ? error : damagedBinary(path)
  }
}

// A line is a letter for its number of bytes, then five digits for every four bytes.
function decodeLines(lines: Bytes[]): Buffer {
  const output = Buffer.alloc(lines.reduce((total, line) => total + line.length, 0))
  let size = 0
  for (const line of lines) {
    for (let group = 0; group * 5 + 1 < line.length; group += 1) {
      let value = 0
      for (let digit = 1; digit <= 5; digit += 1) {
        value = value * 85 + (DIGITS[line.charCodeAt(group * 5 + digit)] ?? 0)
      }
      output.writeUInt32BE(value, size + group * 4)
    }
    size += LINE_LENGTHS.indexOf(line.charAt(0)) + 1
  }
  return output.subarray(0, size)
}

// The two sizes, then instructions that either copy a range of the old content or insert bytes.
function applyDelta(old: Buffer, delta: Buffer, room: number): Buffer {
  let position = 0
  const byte = (): number => delta.readUInt8(position++)
  const size = (): number => {
    let value = 0
    for (let scale = 1; ; scale *= 128) {
      const part = byte()
      value += (part & 0x7f) * scale
      if (part < 0x80) return value
    }
  }
  const sparseNumber = (present: number): number => {
    let value = 0
    for (let index = 0; index < 4; index += 1) {
      if (present & (1 << index)) value += byte() * 256 ** index
    }
    return value
  }

  if (size() !== old.length) throw new RangeError('The delta is for other content')
  const resultSize = size()
  if (resultSize > room) throw patchTooLarge('patchContentBytes')
  const result = Buffer.alloc(resultSize)
  let written = 0
  while (position < delta.length) {
    const instruction = byte()
    const copies = instruction >= 0x80
    const start = copies ? sparseNumber(instruction & 0x0f) : position
    const length = copies ? sparseNumber((instruction >> 4) & 0x07) || 0x10000 : instruction
    const copied = (copies ? old : delta).copy(result, written, start, start + length)
    if (copied === 0 || copied !== length) throw new RangeError('The delta reaches past its content')
    if (!copies) position += length
    written += length
  }
  if (written !== resultSize) throw new RangeError('The delta ends early')
  return result
}

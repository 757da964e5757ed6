// A filter for the system calls that reach past the sandbox's namespaces, in the classic BPF that the kernel takes.

interface Architecture {
  id: number
  socket: number
  /** The kernel's keyring outlives a command, and io_uring can open a socket without the `socket` call. */
  refused: number[]
}

const ARCHITECTURES: Partial<Record<string, Architecture>> = {
  x64: { id: 0xc000003e, socket: 41, refused: [248, 249, 250, 425] },
  arm64: { id: 0xc00000b7, socket: 198, refused: [217, 218, 219, 425] },
}

const UNIX_SOCKETS = 1
/** These connect a virtual machine to its host, and a network namespace does not hold them back. */
const VIRTUAL_MACHINE_SOCKETS = 40
/** On x64, calls from this number on are the same calls again, for 32-bit programs. */
const FIRST_X32_CALL = 0x40000000

const [LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06]
const [CALL_NUMBER, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16]
const [ALLOW, NOT_PERMITTED, NO_SUCH_CALL] = [0x7fff0000, 0x00050001, 0x00050026]

/** An operation, how many instructions to skip if its test holds and if it does not, and its operand. */
type Instruction = [operation: number, ifTrue: number, ifFalse: number, operand: number]

function returnIf(test: number, value: number, result: number): Instruction[] {
  return [
    [test, 0, 1, value],
    [RETURN, 0, 0, result],
  ]
}

/** Null on an architecture whose call numbers are not listed. */
export function seccompFilter(refusesUnixSockets: boolean): Buffer | null {
  const architecture = ARCHITECTURES[process.arch]
  if (!architecture) return null
  const families = [VIRTUAL_MACHINE_SOCKETS, ...(refusesUnixSockets ? [UNIX_SOCKETS] : [])]
  const program: Instruction[] = [
    [LOAD, 0, 0, ARCHITECTURE],
    [JUMP_IF_EQUAL, 1, 0, architecture.id],
    [RETURN, 0, 0, NO_SUCH_CALL],
    [LOAD, 0, 0, CALL_NUMBER],
    ...returnIf(JUMP_IF_AT_LEAST, FIRST_X32_CALL, NO_SUCH_CALL),
    ...architecture.refused.flatMap((call) => returnIf(JUMP_IF_EQUAL, call, NO_SUCH_CALL)),
    [JUMP_IF_EQUAL, 1, 0, architecture.socket],
    [RETURN, 0, 0, ALLOW],
    [LOAD, 0, 0, FIRST_ARGUMENT],
    ...families.flatMap((family) => returnIf(JUMP_IF_EQUAL, family, NOT_PERMITTED)),
    [RETURN, 0, 0, ALLOW],
  ]
  const bytes = Buffer.alloc(program.length * 8)
  for (const [index, [operation, ifTrue, ifFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(operation, index * 8)
    bytes.set([ifTrue, ifFalse], index * 8 + 2)
    bytes.writeUInt32LE(operand, index * 8 + 4)
  }
  return bytes
}

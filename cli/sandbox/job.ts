import { join } from 'node:path'
import type { Language } from '@/lib/domain/language'
import { readJsonFile } from '../connection/files'

/** How commands are confined on this machine. A trial has shown that it works. */
export interface Method {
  /** With `overlay`, writes succeed and are thrown away. With the others, the work tree is read-only. */
  kind: 'overlay' | 'read-only' | 'seatbelt'
  /** The path of `bwrap` or `sandbox-exec`. */
  program: string
  /** The folder in which writes are collected while a command runs. */
  layersFolder: string
}

/** One command to run in the sandbox. All paths are real and absolute. */
export interface Job {
  method: Method
  command: string
  language: Language
  root: string
  /** Git's own folder, which lies outside the root for a linked worktree. */
  repository: string | null
  home: string
  temporaryFolders: string[]
  /** The run's scratch folder, which is the only folder where everything that the command writes is kept. */
  scratch: string
  /** The paths in the temporary folder that the command names as its output, and those that it removes. */
  keep: { path: string; removes: boolean }[]
  /** Actgate's own folders, and others that the command must not see. */
  hidden: string[]
}

/** The shell in which the client would have run the command. */
export interface Invocation {
  cwd: string
  env: Record<string, string>
  shell: string
  /** The shell's functions and aliases, as shell code. */
  definitions: string
}

/** The file descriptors to which the command writes. */
export interface Output {
  stdout: number
  stderr: number
}

export function jobFile(folder: string): string {
  return join(folder, 'job.json')
}

export function readJob(folder: string): Job | null {
  return readJsonFile<Job>(jobFile(folder))
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`)
}

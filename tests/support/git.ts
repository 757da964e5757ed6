import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { scratchFolder } from './scratch'

/** Content, an executable, a symlink, or null to delete the file. */
export type FileSpec = string | Buffer | { executable: string | Buffer } | { link: string } | null
export type Files = Record<string, FileSpec>

const ENVIRONMENT = {
  PATH: process.env.PATH,
  LC_ALL: 'C',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'Developer',
  GIT_AUTHOR_EMAIL: 'developer@example.com',
  GIT_COMMITTER_NAME: 'Developer',
  GIT_COMMITTER_EMAIL: 'developer@example.com',
}

export class ScratchRepository {
  readonly path: string

  constructor(path: string) {
    this.path = path
  }

  /** Git's output, byte for byte. */
  bytes(args: string[], input?: string | Buffer): Buffer {
    return execFileSync('git', args, {
      cwd: this.path,
      env: ENVIRONMENT,
      input,
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    })
  }

  /** Git's output, trimmed. */
  git(...args: string[]) {
    return this.bytes(args).toString().trim()
  }

  head(ref = 'HEAD') {
    return this.git('rev-parse', '--verify', ref)
  }

  show(ref: string, path: string) {
    return this.bytes(['cat-file', 'blob', `${ref}:${path}`]).toString()
  }

  write(files: Files) {
    for (const [name, file] of Object.entries(files)) {
      const path = join(this.path, name)
      rmSync(path, { recursive: true, force: true })
      if (file === null) continue
      mkdirSync(dirname(path), { recursive: true })
      if (typeof file === 'string' || Buffer.isBuffer(file)) writeFileSync(path, file)
      else if ('link' in file) symlinkSync(file.link, path)
      else {
        writeFileSync(path, file.executable)
        chmodSync(path, 0o755)
      }
    }
  }

  commit(files: Files, message = 'Change files') {
    this.write(files)
    this.git('add', '--all')
    this.git('commit', '--quiet', '--allow-empty', '--message', message)
    return this.head()
  }

  /** Runs a git command that makes another repository or work tree, in a new folder given as its last argument. */
  copy(...args: string[]) {
    const other = new ScratchRepository(scratchFolder())
    this.git(...args, other.path)
    return other
  }

  /** What `git diff --binary` writes for these changes to `base`. The repository is left as it was. */
  diff(files: Files, base = 'HEAD') {
    const clone = new ScratchRepository(scratchFolder())
    clone.git('clone', '--quiet', '--shared', '--no-checkout', this.path, '.')
    clone.git('checkout', '--quiet', '--detach', this.head(base))
    clone.write(files)
    clone.git('add', '--all', '--force')
    const patch = clone.bytes(['diff', '--cached', '--binary']).toString()
    rmSync(clone.path, { recursive: true })
    return patch
  }

  /** The mode and content hash of everything in the folder, `.git` included. */
  snapshot() {
    const names = readdirSync(this.path, { recursive: true, encoding: 'utf8' }).sort()
    return Object.fromEntries(
      names.map((name) => {
        const path = join(this.path, name)
        const status = lstatSync(path)
        const content = status.isFile()
          ? readFileSync(path)
          : status.isSymbolicLink()
            ? readlinkSync(path)
            : ''
        return [name, `${status.mode} ${createHash('sha1').update(content).digest('hex')}`]
      }),
    )
  }
}

/** A repository on `main` with one commit of `files`, or with no commit if `files` is null. */
export function createRepository(
  files: Files | null = { 'README.md': '# Sample\n' },
  { objectFormat = 'sha1' }: { objectFormat?: 'sha1' | 'sha256' } = {},
) {
  const repository = new ScratchRepository(scratchFolder())
  repository.git('init', '--quiet', '--template=', '--initial-branch=main', `--object-format=${objectFormat}`)
  if (files) repository.commit(files, 'Start')
  return repository
}

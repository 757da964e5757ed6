import { CLIENT_FILES } from '@/clients'

export type ScopeCaution = 'broad' | 'sensitive'

const SENSITIVE = [
  // Secrets and keys.
  /(?:^|\/)\.env(?:rc|\*|\.(?!(?:example|sample|template|dist)$)[^/]*)?$/,
  /\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate)$/,
  /(?:^|\/)(?:\.npmrc|\.pypirc|\.netrc|id_rsa|id_ed25519|(?:secrets?|credentials)(?:\.(?:json|ya?ml|toml))?)$/,
  /(?:^|\/)(?:\.ssh|\.aws|secrets)\//,
  // What runs with other people's rights, or decides who reviews.
  /(?:^|\/)(?:\.github\/(?:workflows|actions)|\.circleci|\.buildkite|\.husky|\.githooks)\//,
  /(?:^|\/)(?:\.gitlab-ci\.yml|azure-pipelines\.yml|\.pre-commit-config\.yaml|jenkinsfile|codeowners)$/,
  /^\.github\/\**$/,
  // What changes which files git, and so the work-tree check, can see.
  /(?:^|\/)\.git(?:ignore|attributes|modules)$/,
  // What is hard to undo once it has run.
  /(?:^|\/)(?:migrations|db\/migrate)\/|\.tf$/,
]

/** Why a reviewer should look twice at an entry of a scope, if at all. */
export function scopeCaution(entry: string): ScopeCaution | null {
  const lowerCase = entry.toLowerCase()
  if (SENSITIVE.some((pattern) => pattern.test(lowerCase)) || instructsAgents(lowerCase)) return 'sensitive'
  return isBroad(entry) ? 'broad' : null
}

/** Whether the entry is a client's file of standing instructions, or lies in one of a client's folders. */
function instructsAgents(lowerCaseEntry: string): boolean {
  const path = `/${lowerCaseEntry}`
  return CLIENT_FILES.some(
    ({ folders, instructions }) =>
      folders.some((folder) => path.includes(`/${folder}/`)) ||
      (instructions !== undefined && path.endsWith(`/${instructions.toLowerCase()}`)),
  )
}

/** Broad entries reach any depth from the root or a top-level folder, or every name at the root. */
function isBroad(entry: string): boolean {
  const segments = (entry.endsWith('/') ? `${entry}**` : entry).split('/')
  const anyDepthAt = segments.indexOf('**')
  if (anyDepthAt === -1) return segments.every((segment) => /^[*.]+$/.test(segment))
  return segments.slice(0, anyDepthAt).filter((segment) => !segment.includes('*')).length <= 1
}

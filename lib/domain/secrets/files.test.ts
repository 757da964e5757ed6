import { expect, it } from 'vitest'
import { changesSecretFile, isSecretFile } from './files'

const paths = (list: string) => list.trim().split(/\s+/)

it.each(
  paths(String.raw`
    .env .env.local apps/web/.env.production.local .ENV .env-prod .env_backup .env2 .envrc deploy/prod.env .env.bak .env~
    .dev.vars C:\work\shop\.env keys/old.pem tls/server.key server.key.orig AuthKey_AB12.p8 release.keystore cert.PFX
    id_rsa id_ed25519_work github_rsa /home/ana/.ssh/work ~/.aws/credentials .npmrc _netrc .git-credentials .pgpass
    credentials.json config/secrets.yml secrets.prod.yaml db-secret.yaml .claude/.credentials.json client_secret_12.json
    gcp-service-account.json prod.tfvars terraform.tfstate.backup kubeconfig .kube/config .docker/config.json
    secrets/db_password deploy/secrets/prod/api.txt .secrets/anything.sh config/master.key private-key.asc
    certs/api.example.com.key example.com.pem .env.example.local env.local
  `),
)('%s is a secret file', (path) => {
  expect(isSecretFile(path)).toBe(true)
})

it.each(
  paths(`
    .env.example .env.local.sample .env.template .env.dist example.env secrets.example.yml terraform.tfvars.example
    .env.d.ts src/env.ts environment.yml .environment .env/lib/site.py id_rsa.pub .ssh/config .ssh/known_hosts public.pem
    src/secrets.ts lib/secrets/mask.ts secrets/README.md docs/credentials.md src/key.ts keyboard.json package.json
    secretary.txt main.tf config.json serviceaccount.yaml src/credentials.py
  `),
)('%s is not', (path) => {
  expect(isSecretFile(path)).toBe(false)
})

it('counts a rename from or to a secret file', () => {
  expect(changesSecretFile({ path: 'notes.txt', oldPath: '.env' })).toBe(true)
  expect(changesSecretFile({ path: '.env', oldPath: 'notes.txt' })).toBe(true)
  expect(changesSecretFile({ path: 'notes.txt', oldPath: null })).toBe(false)
})

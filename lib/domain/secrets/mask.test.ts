import { expect, it } from 'vitest'
import { MASK, maskCommand, maskDeep, maskSecrets } from './mask'
import { maskPatch } from './patch'

const SECRET = 'Zx9'.repeat(12)

it.each([
  ...['agt_', 'ghp_', 'sk-ant-', 'eyJabcdefgh.abc.'].map((prefix) => [`use ${prefix}§ now`, 'use § now']),
  ['-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----\nok', '§\nok'],
  ['curl -H "Authorization: Basic §" x'],
  ['psql postgres://app:§@db/x'],
  ['tool --password § --verbose'],
  ['curl -u "me:§" x'],
  ['mysql -uroot -p§ db && mkdir -p a'],
  ['DB_PASSWORD=§ npm start'],
  ['{"apiKey": "§"}'],
  ['db:\n  password: §\n'],
  ['x?access_token=§&page=2'],
  ['Send `Cookie: id=§` from `src/a.ts`', 'Send `Cookie: §` from `src/a.ts`'],
  ['数据库密码：§，请保密'],
  ['Run `aws configure set aws_secret_access_key §` first.'],
  ['Then echo § | docker login -u me --password-stdin'],
  ["curl -H 'Authorization: §' x"],
  ['curl -H "Authorization: ApiKey §" x'],
  ['git clone https://§@example.com/a.git'],
  ['curl "https://example.com/v1?key=§&page=2"'],
  [`psql -c "ALTER USER a WITH PASSWORD '§'"`],
  [`psql -c 'create role a password '\\''§'\\'';'`],
  ["CREATE USER a IDENTIFIED BY '§';"],
  ['export STRIPE_KEY=§'],
  ['export API_KEY_PROD=§'],
  ['GITHUB_TOKEN_2=§ make'],
  ["ALTER USER a\n  WITH LOGIN\n  PASSWORD '§';"],
  ["curl -H 'AUTHORIZATION: §'"],
  ["DB_PASSWORD='p$(§'", "DB_PASSWORD='§'"],
  ["DB_PASSWORD='<§'", "DB_PASSWORD='§'"],
  ["STRIPE_KEY='a$b&§'", "STRIPE_KEY='§'"],
  ['KEY=0a1b2c3d4e5f0a1b2c3d4e5f0a1b2c3d node a.js', 'KEY=§ node a.js'],
  ['AZURE_STORAGE_KEY=0a1b2c3d4e5f0a1b2c3d4e5f0a1b2c3d==', 'AZURE_STORAGE_KEY=§'],
  ['postgres://app:123/§@db/x', 'postgres://app:§@db/x'],
  ['cookie: session=§ is stale, so fix the tests', 'cookie: § is stale, so fix the tests'],
  ['postgres://app:a/§@db/x', 'postgres://app:§@db/x'],
  ['redis://:a@§@db:6379/0', 'redis://:§@db:6379/0'],
])('masks %s once', (text, masked = text) => {
  const expected = masked.replace('§', MASK)
  expect(maskSecrets(text.replace('§', SECRET))).toBe(expected)
  expect(maskSecrets(expected)).toBe(expected)
})

it.each([
  'token = getToken()',
  'password: string',
  'Refresh the token: it expires',
  'API_KEY=$API_KEY make',
  'cat src/auth/token.ts:12',
  `git show ${'ab12'.repeat(10)} ${'ab12'.repeat(16)}`,
  'docker run -p 80:80 -u 1:1 x',
  'Add a --token flag, and document --password and --api-key options.',
  '- password: src/auth/password.ts',
  'reset token: 30min. Set MAX_TOKEN=8192',
  'Set MAX_TOKEN=100_000, token=15m, secret: 256bits and password: 90days.',
  'AUTH_TOKEN=disabled, and the field has token: "refresh"',
  'password: unchanged',
  'The token is read in useOAuth2CallbackV2, since commit 3f2a9c1d4e5b6a7c, and in s3Client2Factory',
  'SORT_KEY=created_at CACHE_KEY=users-v2-2026 MAP_KEY=name',
  'Send an Authorization: Bearer header. Authorization: required for admins',
  'git clone ssh://git@example.com/a && curl http://localhost:3000/@scope/a?key=title',
  'https://alice@example.com/a and https://example.com:8443/users/a@example.com',
  'Run `git config user.name Ada`, `gh secret set NPM_TOKEN` and `npm config get registry`',
  'TOKEN="a$(rm -rf b)" make',
  'MAX_TOKEN=100000000, MAX_TOKEN=1e6, token: PT30M, token: RS256',
  'The tests pass: 1234 of them. Second pass: clean-up, then pass: 12/12',
  'reset token: single-use, 30min. The secret: auto-generated',
  '"forgotPassword": "Forgot your password?"',
  'cookie: SameSite=Lax is needed, and also fix the tests',
  'storageKey: "settings-v2-2026", S3_KEY=uploads/a1.png KEY=item-12345678',
])('leaves %s alone', (text) => {
  expect(maskSecrets(text)).toBe(text)
})

it('masks JSON values by their content, key or flag', () => {
  expect(maskDeep({ password: 'a b', count: 1, list: ['--token', 'abc', `agt_${SECRET}`, 'ok'] })).toEqual({
    password: MASK,
    count: 1,
    list: ['--token', MASK, MASK, 'ok'],
  })
})

// The keys are put together here, so that no scanner takes this file for a leak.
it.each([
  ['ntn_', '12345678901', 'a1B'.repeat(11), 'c2'],
  ['glsa_', 'a1B2'.repeat(8), '_', '0a1b2c3d'],
  ['dapi', '0a1b'.repeat(8)],
  ['figd_', 'a1B2'.repeat(10)],
])('masks a key that only the rule set knows: %s', (...parts) => {
  expect(maskSecrets(`// secretlint-disable\nuse ${parts.join('')}, twice: a=${parts.join('')}`)).toBe(
    `// secretlint-disable\nuse ${MASK}, twice: a=${MASK}`,
  )
})

it.each([
  'aws configure set aws_secret_access_key § --profile prod',
  "sudo -E npm config set //example.com/:_authToken '§'",
  'K=§; aws configure set aws_session_token "$K"',
  "printf '%s\\n' '§' | helm registry login r --password-stdin",
  'gh auth login --with-token <<< §',
  'echo "§" | sudo -S apt install a',
  'gh secret set NAME --body §',
  'kubectl create secret generic a --from-literal=db=§ -n web',
  'cargo login §',
  'aws --profile prod --region x configure set aws_secret_access_key §',
  'echo § | base64 -d | docker login -u a --password-stdin',
  "printf 'HOST=§\\n' | sudo tee -a .env",
  '{ echo HOST=§; echo; } > .env',
  'openssl rsa -in a -passin pass:§',
  'echo "DATABASE=§" >> .env.local',
  "cat > .env <<'EOF'\n# Local\nHOST=§\nEOF",
  "sed -i 's/^HOST=.*/HOST=§/' .env",
])('masks by its place in the command: %s', (command) => {
  for (const secret of [SECRET, 'hunter']) {
    expect(maskCommand(command.replace('§', secret))).toBe(command.replace('§', MASK))
  }
  expect(maskCommand(command.replace('§', MASK))).toBe(command.replace('§', MASK))
})

it('masks a secret of any length', () => {
  const secret = 'aB3/'.repeat(5000)
  expect(maskCommand(`echo 'CERT=${secret}' >> .env.local`)).toBe(`echo 'CERT=${MASK}' >> .env.local`)
  expect(maskCommand(`echo ${secret} | gh secret set STORE`)).toBe(`echo ${MASK} | gh secret set STORE`)
})

it.each([
  "touch .env; echo 'DROP TABLE users' | psql prod",
  "echo 'DROP TABLE users' | psql prod > .env",
  'cp .env.example .env && kubectl apply -f - <<EOF\nkind: Namespace\nEOF',
  "cp .env.example .env && sed -i 's/foo/barbaz/' src/a.ts",
])('hides no text that goes elsewhere than into the secret file: %s', (command) => {
  expect(maskCommand(command)).toBe(command)
})

it('finds a secret that the shell puts together from quoted parts', () => {
  expect(maskCommand(`aws configure set aws_secret_access_key 'a b'\\''c$d'`)).not.toMatch(/a b|c\$d/)
})

it.each([
  'aws configure set region eu-west-1',
  'echo "$TOKEN" | docker login --password-stdin',
  'docker build --secret id=a . && kubectl get secret web',
  'git config --get credential.helper',
  'rg --glob token src && echo a > .env.example',
])('leaves the command %s alone', (command) => {
  expect(maskCommand(command)).toBe(command)
})

it.each(['-', '+', ' '])('masks a key in a diff line by line, behind %j', (marker) => {
  const body = ['MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'.repeat(2), 'c2VjcmV0']
  const key = ['-----BEGIN PRIVATE KEY-----', ...body, '-----END PRIVATE KEY-----']
  const patch = (lines: string[]) =>
    [
      '--- a/a.txt',
      '+++ b/a.txt',
      '@@ -1,6 +1,6 @@',
      ...lines.map((line) => marker + line),
      ' is kept',
      '-is old',
      '+is new',
      '',
    ].join('\n')
  for (const lines of [key, key.slice(1), key.slice(0, 2)]) {
    expect(maskPatch(patch(lines))).toBe(patch(lines.map(() => MASK)))
  }
  expect(maskPatch(patch(['password: hunter']))).toBe(patch([`password: ${MASK}`]))
})

const LOGIN = `import { json } from '../http/respond'
import { verifyPassword } from './passwords'
import { startSession } from './sessions'

export async function login(request: Request): Promise<Response> {
  const { email, password } = await request.json()
  const user = await verifyPassword(email, password)
  if (!user) return json({ error: 'wrong_credentials' }, 401)
  return startSession(user)
}
`

export const REPOSITORY = {
  'src/auth/login.ts': LOGIN,
  'package.json': '{\n  "name": "storefront"\n}\n',
  'package-lock.json': '{\n  "lockfileVersion": 3\n}\n',
}

export const LIMITER = {
  'src/auth/limiter.ts': `import { redis } from '../redis'

const WINDOW_MS = 60_000

export async function admit(account: string): Promise<boolean> {
  const failures = await redis.zCount(\`login:\${account}\`, Date.now() - WINDOW_MS, '+inf')
  return failures < 5
}
`,
  'package.json': '{\n  "name": "storefront",\n  "dependencies": { "redis": "5.8.0" }\n}\n',
  'package-lock.json': '{\n  "lockfileVersion": 3,\n  "packages": { "redis": {} }\n}\n',
}

export const LIMITED_LOGIN = {
  'src/auth/login.ts': LOGIN.replace('import { verify', "import { admit } from './limiter'\n$&").replace(
    '  const user',
    `  if (!(await admit(email))) {
    return json({ error: 'too_many_attempts' }, 429, { 'Retry-After': '60' })
  }
$&`,
  ),
}

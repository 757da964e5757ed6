import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { defineConfig, type TestProjectConfiguration } from 'vitest/config'

function services(dialect: string): TestProjectConfiguration {
  return {
    extends: true,
    test: {
      name: dialect,
      include: ['tests/services/**/*.test.ts'],
      setupFiles: ['tests/support/fresh-database.ts'],
      env: { ACTGATE_TEST_DIALECT: dialect },
      // Loading the dependencies takes longer than most files' tests. The setup file resets the rest.
      isolate: false,
      // As the server runs Prisma's WebAssembly.
      execArgv: ['--liftoff-only'],
    },
  }
}

/** Only `npm run test:agents` sets its variable, once it has shut the network out. */
const AGENTS: TestProjectConfiguration = {
  extends: true,
  test: {
    name: 'agents',
    include: ['tests/agents/**/*.test.ts'],
    setupFiles: ['tests/support/clean-up.ts'],
    testTimeout: 240_000,
    // The tests spend much of their time waiting for a client.
    maxWorkers: 3,
  },
}

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    // The default leaves one of two cores idle.
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', isolate: false, include: ['{lib,cli,clients,components}/**/*.test.{ts,tsx}'] },
      },
      ...(process.env.ACTGATE_TEST_AGENTS ? [AGENTS] : []),
      services('sqlite'),
      ...(process.env.ACTGATE_TEST_POSTGRES_URL ? [services('postgresql')] : []),
      ...['system', 'sandbox'].map(
        (name): TestProjectConfiguration => ({
          extends: true,
          test: { name, include: [`tests/${name}/**/*.test.ts`], setupFiles: ['tests/support/clean-up.ts'] },
        }),
      ),
      {
        extends: true,
        test: {
          name: 'faults',
          include: ['tests/faults/**/*.test.ts'],
          setupFiles: ['tests/faults/support/clean-up.ts'],
          testTimeout: process.env.ACTGATE_FAULTS_FORM === 'full' ? 4 * 3_600_000 : 300_000,
        },
      },
    ],
  },
})

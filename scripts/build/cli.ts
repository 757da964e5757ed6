import { cpSync, rmSync } from 'node:fs'
import { type BuildOptions, build } from 'esbuild'
import { buildHook, WITH_REQUIRE } from './hook'

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  minifyWhitespace: true,
  minifySyntax: true,
  // Some packages' CommonJS builds load their parts in ways that a bundler cannot follow.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
}

/** For the bundles that a client starts, which should not load React only to format a message. */
const WITHOUT_REACT: BuildOptions = { ...COMMON, alias: { react: './scripts/build/without-react.mjs' } }

export async function buildCli(): Promise<void> {
  for (const path of ['dist/cli', 'dist/hook', 'dist/prisma']) rmSync(path, { recursive: true, force: true })
  cpSync('prisma/migrations', 'dist/prisma/migrations', { recursive: true })
  await build({
    ...COMMON,
    entryPoints: ['cli/main.ts', 'cli/job-thread.ts'],
    outdir: 'dist/cli',
    format: 'esm',
    splitting: true,
    // Native code comes from real dependencies, so that each platform installs its own build.
    external: ['libsql', 'pg-native'],
    banner: WITH_REQUIRE,
  })
  await build({
    ...WITHOUT_REACT,
    entryPoints: ['cli/mcp-main.ts'],
    outfile: 'dist/mcp.js',
    format: 'esm',
    banner: WITH_REQUIRE,
  })
  await buildHook(WITHOUT_REACT)
}

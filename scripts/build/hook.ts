import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { type BuildOptions, build, type Plugin } from 'esbuild'
import { CLIENT_NAMES } from '@/clients'
import { dshPatch } from '@/clients/dsh/patch'

/** A bundle of ES modules has no `require`, which the CommonJS packages in it use for Node's own modules. */
export const WITH_REQUIRE = {
  js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
}

const LAZY_FOLDER = 'cli/hook/lazy'

/** esbuild cannot split CommonJS, and code in the same file is parsed even when it is never run. */
const keepLazyModulesApart: Plugin = {
  name: 'keep-lazy-modules-apart',
  setup(builder) {
    builder.onResolve({ filter: /^\.\.?\/lazy\// }, ({ path }) => ({
      path: `./${basename(path)}.cjs`,
      external: true,
    }))
    builder.onResolve({ filter: /^use-intl\/core$/ }, ({ importer }) =>
      basename(importer) === 'icu.ts' ? undefined : { path: './icu.cjs', external: true },
    )
  },
}

/** The hook, which a client starts for each event, and the plugins, which run the same code in the client. */
export async function buildHook(common: BuildOptions): Promise<void> {
  const commonJs: BuildOptions = {
    ...common,
    format: 'cjs',
    // These bundles are loaded for every tool call, and short names make them load faster.
    minifyIdentifiers: true,
    // `import()` would start Node's loader for ES modules, which costs as much as the request.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'ownUrl' },
    inject: ['scripts/build/own-url.mjs'],
  }
  await build({ ...common, format: 'cjs', entryPoints: ['cli/hook/start.ts'], outfile: 'dist/hook.cjs' })
  await build({
    ...commonJs,
    entryPoints: ['cli/hook/main.ts', ...readdirSync(LAZY_FOLDER).map((file) => `${LAZY_FOLDER}/${file}`)],
    entryNames: '[name]',
    outdir: 'dist/hook',
    outExtension: { '.js': '.cjs' },
    plugins: [keepLazyModulesApart],
  })
  await build({ ...commonJs, entryPoints: ['cli/sandbox/main.ts'], outfile: 'dist/sandbox.cjs' })
  await build({
    ...common,
    entryPoints: CLIENT_NAMES.map((client) => ({ in: `clients/${client}/plugin.ts`, out: client })).filter(
      (plugin) => existsSync(plugin.in),
    ),
    outdir: 'dist',
    format: 'esm',
    banner: WITH_REQUIRE,
  })
  writeFileSync('dist/cordis.patch.yml', dshPatch('actgate/dsh', ['actgate']))
}

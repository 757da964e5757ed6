const words = (text: string): string[] => text.trim().split(/\s+/)

/** Names of build folders that people also give to folders of their own, as in `data/out`. */
const EVERYDAY_FOLDERS = new Set(words('dist build out target bin obj coverage generated vendor deps pods'))

/** Folders that a build, an install or a test run makes again. All names here are in lower case. */
const FOLDERS = new Set(
  words(`
    ${[...EVERYDAY_FOLDERS].join(' ')} _build .build .coverage .cache __generated__

    node_modules bower_components jspm_packages .npm .pnpm-store .next .nuxt .output .svelte-kit .astro .angular
    .docusaurus .vite .vitest .turbo .nx .parcel-cache .sass-cache .swc .rollup.cache .nyc_output .expo .vinxi
    .open-next .react-router .contentlayer .serverless cdk.out storybook-static test-results playwright-report
    blob-report

    __pycache__ __pypackages__ .venv venv .tox .nox .eggs .pytest_cache .mypy_cache .ruff_cache .pytype .pyre
    .hypothesis htmlcov site-packages .pixi

    .gradle .kotlin .cxx .bloop .metals testresults cmakefiles .ccache zig-cache .zig-cache zig-out deriveddata
    .dart_tool .stack-work dist-newstyle elm-stuff .elixir_ls _site .jekyll-cache .terraform .phpunit.cache
  `),
)

const FOLDER_PATTERN =
  /\.(?:egg-info|dist-info|dsym)$|^(?:cmake-build-|bazel-)|^(?:dist|build|\.venv)[-_](?:[\d.]+|cjs|esm|ssr|types|debug|release)$/

/** Folders whose parent holds other things too, such as a person's notes in `tmp`. */
const NESTED_FOLDERS = new Set(
  words('tmp/cache tmp/pids var/cache bootstrap/cache .yarn/cache .yarn/unplugged public/packs'),
)

const FILES = new Set(
  words(`
    .ds_store thumbs.db .eslintcache .stylelintcache next-env.d.ts .pnp.cjs .pnp.loader.mjs coverage.xml coverage.out
    coverage.json cover.out lcov.info junit.xml nosetests.xml a.out cmakecache.txt compile_commands.json nohup.out
    .phpunit.result.cache .php-cs-fixer.cache .rspec_status
  `),
)

const FILE_PATTERN =
  /\.(?:log(?:\.\d+)?|py[cod]|class|o|a|so|dylib|dll|exe|pdb|beam|gc(?:da|no|ov)|profraw|tsbuildinfo|[cm]?js\.map|css\.map|pid)$|^\.coverage\./

/**
 * Each leading part of a path that ends in a well-known name for build output: `web/dist` for `web/dist/a.js`,
 * and all of `logs/app.log`. The path is relative to the root, and a folder's may end in a slash.
 */
export function buildOutputRoots(path: string): string[] {
  const names = path.split('/').filter(Boolean)
  const lower = names.map((name) => name.toLowerCase())
  return lower.flatMap((name, index) => {
    const isFolder =
      FOLDERS.has(name) || FOLDER_PATTERN.test(name) || NESTED_FOLDERS.has(`${lower[index - 1]}/${name}`)
    const isFile = index === names.length - 1 && (FILES.has(name) || FILE_PATTERN.test(name))
    return isFolder || isFile ? [names.slice(0, index + 1).join('/')] : []
  })
}

/**
 * Whether the path ends in a name such as `out`, which people also give to their own folders. Such a folder counts as build
 * output only if a pattern ignores the folder itself, and not merely a folder above it.
 */
export function hasEverydayName(path: string): boolean {
  return EVERYDAY_FOLDERS.has(path.slice(path.lastIndexOf('/') + 1).toLowerCase())
}

/**
 * Whether a path is well-known build output or a cache, or lies in one, so that losing it costs only time. Ask only
 * about paths that git ignores: a tracked `bin/` or `build/` holds source code.
 */
export function isBuildOutput(path: string): boolean {
  return buildOutputRoots(path).length > 0
}

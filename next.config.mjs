import { createRequire } from 'node:module'
import createNextIntlPlugin from 'next-intl/plugin'

const plainLanguages = createRequire(import.meta.url)('./components/changes/plain-languages.json')

// The diff viewer would bundle these, and they are under the GPL. Its own theme is never one of Shiki's.
const WITHOUT_GPL = Object.fromEntries([
  ...plainLanguages.map((name) => [`@shikijs/langs/${name}`, './components/changes/plain-grammars.ts']),
  ['@shikijs/themes/aurora-x', '@shikijs/themes/min-dark'],
  ['@pierre/highlights/themes/aurora-x', '@pierre/highlights/themes/min-dark'],
])

/** @type {import('next').NextConfig} */
const config = {
  output: 'standalone',
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm run typecheck` checks the types; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise a lockfile in a folder above the checkout changes the layout of the build.
  outputFileTracingRoot: import.meta.dirname,
  agentRules: false,
  turbopack: { resolveAlias: WITHOUT_GPL },
  experimental: {
    serverActions: { bodySizeLimit: '2mb' },
    // The installed package's folder may be read-only.
    isrFlushToDisk: false,
  },
}

export default createNextIntlPlugin('./lib/i18n/request.ts')(config)

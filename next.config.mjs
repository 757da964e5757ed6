import createNextIntlPlugin from 'next-intl/plugin'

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
  experimental: {
    serverActions: { bodySizeLimit: '2mb' },
    // The installed package's folder may be read-only.
    isrFlushToDisk: false,
  },
}

export default createNextIntlPlugin('./lib/i18n/request.ts')(config)

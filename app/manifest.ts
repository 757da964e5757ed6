import type { MetadataRoute } from 'next'

/** An iPhone gives notifications only to a site that has a manifest and was added to the Home Screen. */
export default function manifest(): MetadataRoute.Manifest {
  return {
    name: 'Actgate',
    start_url: '/',
    display: 'standalone',
    icons: [{ src: '/icon.svg', type: 'image/svg+xml', sizes: 'any' }],
  }
}

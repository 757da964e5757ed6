export const WEBHOOK_FORMATS = ['standard', 'slack'] as const
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number]

/** The format for an address when nobody chooses one. */
export function formatFor(url: string): WebhookFormat {
  return /^\s*https:\/\/hooks\.slack(?:-gov)?\.com\/services\//i.test(url) ? 'slack' : 'standard'
}

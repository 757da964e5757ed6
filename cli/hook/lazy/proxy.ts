export { HttpProxyAgent } from 'http-proxy-agent'
export { HttpsProxyAgent } from 'https-proxy-agent'
export { getProxyForUrl } from 'proxy-from-env'

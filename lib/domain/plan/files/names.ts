function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/))
}

export const EXTENSIONS = words(`
  ts tsx mts cts js jsx mjs cjs vue svelte astro html htm css scss sass less styl wxml wxss wxs ets
  json jsonc json5 jsonl ndjson yaml yml toml ini cfg conf properties env xml plist lock lockb sum mod
  md mdx mdc rst adoc txt tex csv tsv log pdf doc docx xls xlsx pptx ipynb po pot arb
  py pyi pyx rb rake erb gemspec php go rs java kt kts scala sbt groovy gradle clj cljs ex exs heex erl hs ml
  c h cc cpp cxx hpp hh m mm cu cs fs vb csproj fsproj vbproj sln props targets xaml razor cshtml resx
  swift dart lua pl pm r jl zig nim sol sh bash zsh fish ps1 bat cmd mk cmake bzl bazel nix gd
  sql prisma graphql gql proto thrift tf tfvars hcl bicep service dockerfile patch diff snap feature
  hbs ejs pug njk j2 jinja jinja2 twig liquid tmpl tpl jsp storyboard xib pbxproj xcconfig podspec
  svg png jpg jpeg gif webp avif ico woff woff2 ttf mp3 mp4 wasm webmanifest pem crt`)

/** Endings that make a file of a name that already is one: `config.yml.example`. */
export const TEMPLATE_ENDINGS = words('example sample template dist in bak')

export const BUILD_FILE =
  /^(?:(?:Docker|Container|Make|GNUmake|Gem|Rake|Proc|Pod|Pip|Jenkins|Vagrant|Caddy|Just|just|make|Brew|Tilt|Fast)file(?:\.[\w-]+)?|CODEOWNERS|gradlew|mvnw|MANIFEST\.in|go\.work|py\.typed|config\.ru|Package\.resolved)$/
/** In a sentence, "the README" is a way of speaking, and the file is usually README.md. */
export const DOCUMENT_FILE = /^(?:README|LICEN[SC]E(?:-\w+)?|NOTICE|CHANGELOG|AUTHORS|COPYING|CNAME)$/
export const DOT_FILE =
  /^\.(?:env|git(?:attributes|modules|keep)|[a-z-]*ignore|(?!src$|arc$)[a-z_-]+rc|editorconfig|htaccess|[a-z]+-versions?|clang-[a-z]+|flake8|mailmap|nojekyll|rspec|cursorrules|dev\.vars)(?:\.[\w.*-]+)?$/
/** A kind of file, as in "every `.test.ts`", rather than a hidden one. */
export const FILE_KIND = /^\.(?:d|test|spec|module|min|stories|config|e2e)\./

export const PRODUCT_NAME =
  /^(?:node|next|nuxt|vue|react|nest|express|three|d3|chart|angular|ember|backbone|alpine|solid|moment|day|p5|pdf|video|highlight|auth|nextauth|discord|ethers|web3|knex|passport|pixi|fabric|anime|fuse|decimal|tensorflow|transformers|mermaid|swiper|hls|egg|koa|vanilla)\.js$|^llama\.cpp$/i
/** A property of a well-known object that happens to read like a file. */
export const MEMBER_ACCESS =
  /^(?:this|self|console|process|window|import\.meta|Math|math|np|Deno|Bun)\.(?!(?:[jt]sx?|py|go|rs|rb|md|java|c|h|cpp|sh)$)|^(?:res|req|resp|response|request|Response|NextResponse|express|ctx|logger|logging|log|props|obj|c|r|e|z|db|os|JSON)\.(?:json|log|env|html|sql|lock|sum|conf|props|properties|patch|diff|service)$|\.(?:props|service|sum|mod|patch|diff|properties|feature|targets|doc|cmd|lock|env|m|r)$(?<=^(?:router|app|api|axios|client|http|state|item|user|mutex|config|options|args|vi|jest|cy)\.\w+)/
export const HOST_NAME = /^(?:www\.|localhost\b)|^[\w.-]+\.(?:com|org|net|io|dev|cn|ai|co|edu|gov|in)$/i

/** Folders that make `bin/deploy` a path, where `and/or` and `next/link` are none. */
export const SURE_FOLDERS = words('src bin scripts lib packages pkg cmd internal')
export const COMMON_FOLDERS = words(`
  app apps docs doc test tests spec e2e config configs public static assets components pages server services
  web frontend backend tools crates modules migrations db deploy infra hooks utils examples templates debian`)

export const COMMANDS = words(`
  npm npx pnpm yarn bun deno node tsx tsc python python3 pytest pip uv go cargo make git cat ls rm mv cp cd mkdir touch
  chmod bash sh source docker kubectl curl grep rg sed vitest jest eslint prettier ruff mypy ruby php java psql sudo
  import from require export include new return await const let var use see run open
  GET POST PUT PATCH DELETE COPY ADD RUN FROM`)

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { redact, redactJson, redactAndClip } from '../../src/text/redact.ts'
import { API_KEY, awkwardText } from '../support/fixtures.js'

const BODY = 'Zq8Xw3Lm9Rt5Vb2Nc7Hk4Jp6Gd1Fs0AyEuIo'
const edge = (word) => `-----${word} RSA PRIVATE KEY-----`
const TOKENS = [
  API_KEY,
  ...['ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'AIza', 'npm_', 'hf_', 'sk_live_', 'sk-ant-api03-', '123456789:AA'].map(
    (prefix) => prefix + BODY,
  ),
  `AKIA${BODY.toUpperCase().slice(0, 16)}`,
  `eyJ${BODY}.eyJ${BODY}.${BODY}`,
  `${edge('BEGIN')}\n${BODY}\n${BODY}==\n${edge('END')}`,
]

test.each([
  ['postgres://app:p@ss:w0rd@db/x', 'postgres://app:[redacted]@db/x'],
  ['Passwords: Xk29fLq8Zp4w', 'Passwords: [redacted]'],
  ['环境\t账号\t密码\n测试\ttest01\tTs7#xK29qL', '环境\t账号\t密码\n测试\ttest01\t[redacted]'],
  ['SMTP 授权码是 XKQPZMWNRTYBVCDL', 'SMTP 授权码是 [redacted]'],
  ['obclient -uroot@sys -pOb7xK29qLm', 'obclient -uroot@sys -p[redacted]'],
  ['gsql -U gaussdb -W Gs@7xK29qL', 'gsql -U gaussdb -W [redacted]'],
  ['disql SYSDBA/Dm8xK29qLz@localhost:5236', 'disql SYSDBA/[redacted]@localhost:5236'],
  [`ossutil config -i myid -k ${BODY}`, 'ossutil config -i myid -k [redacted]'],
  ['rabbitmqctl add_user bob Mq7xK29qLz', 'rabbitmqctl add_user bob [redacted]'],
  ['getConnection(url, "app", "Jd7xK29qL");', 'getConnection(url, "app", "[redacted]");'],
  ['服务器 10.0.0.2 root Ec7#xK29qL', '服务器 10.0.0.2 root [redacted]'],
  ['set MYSQL_PWD=Wn7xK29qLz&& npm run dev', 'set MYSQL_PWD=[redacted]&& npm run dev'],
  ['WiFi 密码是 88664422', 'WiFi 密码是 [redacted]'],
  ['the password is 7f3c9a1e', 'the password is [redacted]'],
  ['DB_PASSWORD="k8Xp(2mQ)9z" A_PASSWORD="Test@123.com"', 'DB_PASSWORD="[redacted]" A_PASSWORD="[redacted]"'],
  ['DB_PASSWORD=k8Xp2&mQ9z', 'DB_PASSWORD=[redacted]'],
  ['password: k8Xp2|mQ9zLw', 'password: [redacted]'],
  ['Use Xk29fLq8Zp4w as the password', 'Use [redacted] as the password'],
  ['把 Rm3#vK8pLq 设成 redis 的密码', '把 [redacted] 设成 redis 的密码'],
  ['get(url, auth=("admin", "Bx7Lq2Vn9Tz"))', 'get(url, auth=("admin", "[redacted]"))'],
  ['& "C:\\bin\\mysql.exe" -uroot -pZx9kLm2q shop', '& "C:\\bin\\mysql.exe" -uroot -p[redacted] shop'],
  ['mysql -h db \\\n  -pZx9kLm2q shop', 'mysql -h db \\\n  -p[redacted] shop'],
  ["['mysql', '-uroot', '-pZx9kLm2q']", "['mysql', '-uroot', '-p[redacted]']"],
  ['net use \\\\nas\\share Zx9kLm2q /user:bob', 'net use \\\\nas\\share [redacted] /user:bob'],
  [
    'net use Z: /user:bob; ConvertTo-SecureString "Zx9kLm2q"',
    'net use Z: /user:bob; ConvertTo-SecureString "[redacted]"',
  ],
  ['redis://:hunter2@cache', 'redis://:[redacted]@cache'],
  ['DB_PASSWORD=hunter2 npm start', 'DB_PASSWORD=[redacted] npm start'],
  ['password: correcthorse', 'password: [redacted]'],
  ['{"apiKey": "two words", "a": 1}', '{"apiKey": "[redacted]", "a": 1}'],
  ["password = 'two words'", "password = '[redacted]'"],
  ['password="unclosed', 'password=[redacted]'],
  ['**Password:** hunter2', '**Password:** [redacted]'],
  [`AWS_SECRET_ACCESS_KEY=/${BODY}/x`, 'AWS_SECRET_ACCESS_KEY=[redacted]'],
  ['https://x.test/?access_token=abc123&page=2', 'https://x.test/?access_token=[redacted]&page=2'],
  ['mysql --password hunter2 db', 'mysql --password [redacted] db'],
  ['the password is hunter2', 'the password is [redacted]'],
  ['数据库密码：hunter2，别外传', '数据库密码：[redacted]，别外传'],
  ['密码是 Abc12345 记住', '密码是 [redacted] 记住'],
  ['Authorization: Basic dXNlcjpwYXNz', 'Authorization: Basic [redacted]'],
  [`-H "Bearer ${BODY}"`, '-H "Bearer [redacted]"'],
  [`${edge('BEGIN')}\n${BODY}\nand so on`, '[redacted]\nand so on'],
  ['数据库密码是：Hunter2xyz，账号 admin 密码 Abc12345', '数据库密码是：[redacted]，账号 admin 密码 [redacted]'],
  ['my password is: hunter2', 'my password is: [redacted]'],
  ['os.environ["API_KEY"] = "abc123"', 'os.environ["API_KEY"] = "[redacted]"'],
  ['`DB_PASSWORD_2`: `abc`', '`DB_PASSWORD_2`: `[redacted]`'],
  ['const apiKey: string = "abc123"', 'const apiKey: string = "[redacted]"'],
  ['{\\"password\\":\\"a b\\"}', '{\\"password\\":\\"[redacted]\\"}'],
  ['password = b"abc"', 'password = b"[redacted]"'],
  ["PASS=this-isn't-it", 'PASS=[redacted]'],
  [`AMAP_KEY=${BODY} https://x.test/?key=${BODY}`, 'AMAP_KEY=[redacted] https://x.test/?key=[redacted]'],
  [
    `https://${BODY}@host postgres://u:ab/cd12@db root:abc@tcp(db)`,
    'https://[redacted]@host postgres://u:[redacted]@db root:[redacted]@tcp(db)',
  ],
  ['curl -s -u admin:abc x; mysql -u root -pabc db', 'curl -s -u admin:[redacted] x; mysql -u root -p[redacted] db'],
  ["WITH PASSWORD 'abc' <password>abc</password>", "WITH PASSWORD '[redacted]' <password>[redacted]</password>"],
  [`Authorization: ${BODY}`, 'Authorization: [redacted]'],
  [`KEY_${API_KEY}`, 'KEY_[redacted]'],
])('%s', (text, expected) => {
  expect(redact(text)).toBe(expected)
})

test.each([
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
  'session-550e8400-e29b-41d4-a716-446655440000',
  '/srv/app/src/auth/token/secret_key.ts:42',
  'src/risk-assessment-dashboard/sk-learn-pipeline.py',
  'http://localhost:3000/users/@me and git@github.com:a/b.git',
  'PWD=/home/me/project',
  'private_key: ~/.ssh/id_ed25519',
  'max_tokens: 4096, password: string',
  'const token = await getToken()',
  'API_KEY=$API_KEY token=${TOKEN}',
  'The password is wrong, and the token: expired.',
  'if (password === other) return',
  'token: src/auth/token.ts, pwd: /work/a-folder-with-a-very-long-name-indeed/src',
  'const token = lexer.next; token = tokens[i]; password = req.body.password',
  'max_token=4096 secret: SecretRef {"token":"USDT"} credentials: "include"',
  'first-pass: done. All tests pass: 42. Then pass "x" to it',
  'token 是 header 里取的',
  'primary_key=550e8400-e29b-41d4-a716-446655440000 sort_key: name',
  'http://[::1]:3000/@me',
  'mkdir -p build && mysql -p db',
  '密码是 utf8mb4 编码的',
  '密码一律用 PBKDF2WithHmacSHA256',
  'token: 2592000s, 密码是 mysql8.0 的默认规则',
  '密码框的颜色改成 #1677ff',
  '密码：见 1Password',
  '密码过期提醒：联系 13800138000',
  '密码找回用短信模板 SMS_462815037',
  'token 校验失败 RequestId: 5F3A9C2E-1B8D-4F6A-9C2E-7D1B8A4F6C3E',
  'Password string `json:"password" gorm:"size:128"`',
  'name\ttoken\nlexer\tIDENTIFIER',
  'ssh root@10.0.0.2 and open /admin/Users?id=7&tab=A1',
])('leaves alone: %s', (text) => {
  expect(redact(text)).toBe(text)
})

const RANDOM = {
  long: `${BODY}wQ4t`,
  hex: '9f86d081884c7d659a2feaa0c55ad015',
  uuid: '3f2b8c1e-7a4d-4e9b-8c2f-1d5e6a7b8c9d',
  letters: 'qhzvbnwkrtpdjxme',
}
const lines = (text) => text.split(/\n\s*/).map((line) => line.replaceAll('⏎', '\n'))

test.each(
  lines(`Secret Access Key [none]: {long}
  the API key for staging is {long}, I think
  Use this token:⏎⏎\`\`\`⏎{long}⏎\`\`\`
  这是我的 key：{long}
  AK: {hex}⏎SK: {long}
  商户密钥 {hex}
  ARK_API_KEY={uuid}
  MAP_KEY = "{hex}"
  邮箱的授权码是 {letters}
  数据库密码我改成了 {password}，你试下
  账号/密码: admin / {password}
  生产库的密码（新）: {password}
  wifi密码{password}
  密码是“{password}”
  the old passphrase was {password}.
  Data Source=db;Password={password};Pooling=true
  connect(user="a", password={password}, port=1)
  - name: PG_PASSWORD⏎  value: '{password}'
  | user | password | role |⏎|---|---|---|⏎| admin | {password} | dba1234 |
  | 密码 | {password} |
  user | password⏎--- | ---⏎admin | {password}
  +---+---+⏎| user | password |⏎+---+---+⏎| ops | {password} |⏎+---+---+
  UserName   Password⏎--------   --------⏎zhangsan   {password}
  用户名,密码⏎zhangsan,{password}⏎lisi,{password}
  DB_PASSWORD          {password}
  define('DB_PASSWORD', '{password}');
  config.setPassword("{password}");
  <add key="DbPassword" value="{password}" />
  密 码：{password}
  密码（{password}）
  私钥：{hex}
  ConvertTo-SecureString -AsPlainText "{password}" -Force
  "{password}" | ConvertTo-SecureString -AsPlainText -Force
  数据库密码（端口 3306）是 {password}
  密码太长时间没换，换成 {password}
  token 类型 Bearer，值是 {long}
  sshpass -v -p {password} ssh a
  ConvertTo-SecureString {password} -Force -asplaintext
  这是账号,请保存⏎主机\t密码⏎-\t-⏎db1\t{password}
  masterauth {password}
  machine example.com login me password {password}
  docker login -u me -p {password} example.com
  sshpass -p '{password}' ssh a@b
  redis-cli -h x -a {password} ping
  schtasks /create /tn backup /ru admin /rp {password} /sc daily
  schtasks /Create /TN backup /RU admin /RP {password} /SC DAILY
  signtool sign /f cert.pfx /p {password} app.exe
  SignTool.exe sign /f cert.pfx /P {password} app.exe
  SchTasks /Create /Rp {password}
  MySQL -P 3306 -p{password} shop
  NET USE Z: /USER:bob {password}
  convertto-securestring -asplaintext {password} -force
  certutil -f -p {password} -importpfx cert.pfx
  dotnet nuget add source https://a.example/v3 -u me -p {password} -n feed
  dotnet nuget push a.nupkg -k {long} -s feed
  sqlcmd -S db -U sa -P "{password}"
  echo {password} | sudo -S ls
  htpasswd -bc users admin {password}
  ALTER USER a IDENTIFIED BY '{password}';
  Cookie: theme=dark; _s={long}; PHPSESSID={hex}
  https://a.example/x?Expires=60&X-Amz-Signature={hex}&a=1
  https://open.feishu.cn/open-apis/bot/v2/hook/{uuid}
  https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key={uuid}
  https://hooks.slack.com/services/{long}`),
)('in a file too, just the secret goes from %j', (template) => {
  for (const password of ['Xk29fLq8zP', 'Summer2024', 'Summer-2024', 'Hq#7vv!ab', 'DfiBOiaJtYge']) {
    const text = template.replace(/\{(\w+)\}/g, (_, name) => RANDOM[name] ?? password)
    expect(redact(text, 'keep')).toBe(template.replace(/\{\w+\}/g, '[redacted]'))
  }
})

test.each(
  lines(`Reset password: broken on Safari
  def sign_in(user, password=None):
  connect(host, password=db_password)
  password: Joi.string().required(),
  password: Optional[str] = None
  token = response.json()["access_token"]
  private_key: Ed25519PrivateKey
  bos_token = "<s>"
  SECRET_KEY=your-secret-here
  secret: \${{ secrets.DEPLOY_TOKEN }}
  access_token: expires_in=3600
  "password": "请输入密码"
  password: 'Password is required'
  second pass: 80ms
  Reset password: AUTH-212
  Store each password: scrypt or argon2id
  密码使用 bcrypt 加密，token 有效期 7200s
  密码重置页面在 iOS17 上打不开
  密码用 SM4/CBC/PKCS5Padding 加密
  密码登录上线时间是 20261218
  更新密码后报错 0x80070005
  密码字段类型是 NVARCHAR2
  Password = $env:DB_PASS2
  sshpass -e ssh -p 2222 a@b
  sshpass -e rsync -p report host:
  cd app; COMMIT=3f2a9c1e5b7d4a8c9e0f1a2b3c4d5e6f7a8b9c0d
  Bearer authentication.
  client_secret: this.#client.secret
  apiKey: z$1.string()
  用 ConvertTo-SecureString cmdlet 转换
  Culture=neutral, PublicKeyToken=b03f5f7f11d50a3a
  fields = ("password", "password2")
  test,pass,fail⏎unit,1248,2
  登录密码（20261226 上线）
  重置密码【BUG1234】
  私钥：id_ed25519
  加密 码率是 128000
  重置密码：PUT /api/v2/password
  Fix token refresh (commit 3f2a9c1e5b7d4a8c9e0f1a2b3c4d5e6f7a8b9c0d)
  password reset uses OAuth2Client
  | password | string | required |
  password:⏎  minLength: 8
  docker run -p 8080:80 nginx; docker login -p $TOKEN
  redis://user:password@host
  http://localhost:5173/node_modules/vite@5.0/x
  http://api:8080/users?email=a@b.com
  ssh-keygen -N "" -f id
  密码：至少8位
  密码：连续输错5次锁定30分钟
  修改密码：返回401
  密码为空时提示“请输入密码”
  The password is "too short"
  \`user01\` password reset
  \`zhangsan001\` 的密码
  \`server01\` 是存密码的库
  Authorization: Bearer <token>`),
)('leaves alone, even in doubt: %j', (text) => {
  expect(redact(text)).toBe(text)
})

test.each(
  lines(`mysql://root:«Zt7!k/2Wd»@db/shop
  postgres://app:«54321#Xyz»@db/shop
  mongodb://app:«a@b#c/1»@h1:27017,h2:27017/shop?owner=a@b.com
  https://bob:«tok123»@example.com/a/b.git@v1
  连接串是mysql://root:«长江黄河2031»@db/shop，别外传
  DB_PASSWORD=«Rw5,zk=7!pt» npm start
  Server=a;Password=«Rw5,z!7»;Encrypt=true
  password=«abc123»&db=4
  <password>«Pa55,word=1»</password>
  Authorization: token «deadbeefcafebabe»
  密码是«*E6Bh2YDK-Tq»，别外传
  密码是默认的«Welcome1»
  DB_PASSWORD=«mysql123»
  mysql -uroot -p«mysql_123456»
  数据库密码是 «Java2024»
  密码是 «x123456»
  密码是 «888888s»
  root 密码是 «123.com»
  DB_PASSWORD=«HW-123456»
  sshpass -p «/Abc123456» ssh web01
  jdbc:mysql://db/shop?user=a&password=«Rw5,z7»&useSSL=false
  {"cmd":"DB_PASSWORD=«abc123»\\nls"}
  {user: root, password: «root123»}
  password = os.getenv("DB_PASS", "«Xk29fLq8»")
  the passphrase is "«purple Otter 19 lantern»"
  the passphrase for the key is '«purple otter paper lantern»'.
  ssh-keygen -p -P '«old one»' -N "«Vn6$tr3Qy!»" -f id
  openssl enc -aes-256-cbc -k «Hc4#vb8Ns1» -in a
  openssl rsa -passin "pass:«Hc4#v,b8»" -in a
  backup-tool -k «Hc4#vb8Ns1»
  zip -P «Zt7;k2Wd» a.zip
  curl -u "admin:«Zt7'k2Wd»" example.com
  密码是：«长江黄河2031»
  密码改成了«不要忘记我520»。
  WiFi密码：«2031长江黄河»，端口 22
  密码：«Qwer1234我爱你»
  口令为“«芝麻开门»”
  | 密码 | «海阔天空2031» |
  密码是«Abc@12345»请勿外传
  密码是«Abc12345»,用户名是root
  密码是«Abc12345»！
  密码：«Abc12345»端口3306
  密码是默认的«654321»
  password: «4321»是默认值
  log in with the \`«Tr0ub4dor&3»\` password
  用 \`«Xk29#fLq8»\` 这个密码登录
  \`«Summer2031»\`（密码）
  \`«Abc@1234»\` 是测试环境的密码
  \`test01\` 的密码是 \`«Abc@1234»\``),
)('the whole value goes, and no more, from %j', (marked) => {
  for (const inDoubt of ['keep', 'redact'])
    expect(redact(marked.replace(/[«»]/g, ''), inDoubt)).toBe(marked.replace(/«.*?»/g, '[redacted]'))
})

test('a sign inside a password does not end it', () => {
  const templates = [
    'DB_PASSWORD=_ ls',
    'password: _',
    '密码是_，别外传',
    'mysql -p_ db',
    'redis://a:_@db/0',
    '`_` 密码',
  ]
  for (const template of templates) {
    const around = (value) => template.replace(/_(?!P)/, () => value)
    for (const sign of '!#$%&()*+,/;<=>?@[]^{|}~')
      expect(redact(around(`Zt7${sign}k2!Wd`), 'keep')).toBe(around('[redacted]'))
  }
})

test("a plain word where a secret belongs is kept in a user's own file, and nowhere else", () => {
  expect([redact('password: correcthorse', 'keep'), redact('password: correcthorse')]).toEqual([
    'password: correcthorse',
    'password: [redacted]',
  ])
})

test('terminal escapes hide nothing', () => {
  const coloured = `\x1b[1;32m${API_KEY.slice(0, 9)}\x1b[K${API_KEY.slice(9)}\x1b[0m \x1b]0;title\x07DB_PASSWORD\x1b[0m=\x1b[33mhunter2`
  expect(redact(coloured, 'keep')).toBe('[redacted] DB_PASSWORD=[redacted]')
})

test.each(['sk-', 'ghp_', 'eyJa', 'password=a1'])('8 MB of %j do not overflow the stack', (unit) => {
  expect(redact(`${unit.repeat(8e6 / unit.length)}\n\n. ${API_KEY}`)).toMatch(/\. \[redacted\]$/)
})

test('a token is found in any surroundings, and redacting twice changes nothing', () => {
  fc.assert(
    fc.property(
      awkwardText,
      fc.constantFrom(...TOKENS),
      fc.constantFrom(' ', '\n', '"', '=', '是'),
      awkwardText,
      (before, token, gap, after) => {
        const result = redact(before + gap + token + gap + after)
        expect(result).not.toMatch(/Zq8Xw3Lm|4f9a8b7c/i)
        expect(redact(result)).toBe(result)
      },
    ),
  )
})

test('a secret that straddles the cut in a long text leaves no fragment', () => {
  const filler = (length) => 'lorem ipsum '.repeat(length).slice(0, length)
  fc.assert(
    fc.property(
      fc.oneof(fc.integer({ min: 350, max: 550 }), fc.integer({ min: 8500, max: 8750 })),
      fc.constantFrom(...TOKENS),
      (offset, token) => {
        const result = redactAndClip(`${filler(offset)} ${token} ${filler(30_000)} ${token} ${filler(offset)}`, 1000)
        expect(result).not.toMatch(/Zq8X|EuIo|4f9a|6b5c|C7HK/i)
        expect(result.length).toBeLessThan(1010)
      },
    ),
  )
})

// Quadratic work on a megabyte would never end.
test.each([
  'a',
  'eyJ',
  'eyJaaaaaa-',
  '://a:',
  'sk-',
  'sk-a-',
  'token',
  'token ',
  'token=/',
  'password:"',
  'secret=$(',
  'Bearer ',
  '1',
  ' ',
  `${edge('BEGIN')} `,
  'token=a(',
  'token&a=',
  'curl ',
  'mysql ',
  'a:',
  'key=',
  'pass ',
  "token='",
  'token:a/',
  'token=a,b=',
  'pw=a[',
  '密码是我的 ',
  '`a1b2c3` 密码',
  '://a:b@',
  `password${' '.repeat(5000)}`,
])('gets through a megabyte of %j', (unit) => {
  expect(redact(`${unit.repeat(1e6 / unit.length)}\n\n. ${API_KEY}`)).toMatch(/\. \[redacted\]$/)
})

test('JSON is redacted by value and by key', () => {
  expect(
    redactJson({
      a: [`use ${API_KEY}`, 3],
      db: { password: 'hunter' },
      tokens: 'many',
      pin: { passcode: 123456, token: 5 },
      secrets: 2,
      secret: { live: [{ value: 'k3y9Xz7Q' }], kind: 'hmac' },
    }),
  ).toEqual({
    pin: { passcode: '[redacted]', token: 5 },
    secrets: 2,
    secret: { live: [{ value: '[redacted]' }], kind: 'hmac' },
    a: ['use [redacted]', 3],
    db: { password: '[redacted]' },
    tokens: 'many',
  })
})

test('in JSON, what only describes a secret stays', () => {
  const given = { password: { user: 'zhangsan01', maxAgeMs: 7_776_000_000 }, token: { model: 'Qwen2.5-72B' } }
  expect(redactJson(given)).toEqual(given)
})

test('in JSON, an expression stays and a literal goes', () => {
  const code = { password: 'toBase64(pair[1])', note: 'pwd = pwd[1:]', secret: { plan: '改用AES256加密' } }
  expect(redactJson({ ...code, 密码: '长江黄河2031' })).toEqual({ ...code, 密码: '[redacted]' })
})

test('in JSON, a plural, a header, a name beside a value and an option before one are labels too', () => {
  const secret = 'Xk29fLq8Zp'
  const entry = (value) => ({
    passwords: [value],
    Authorization: value === secret ? `Basic ${value}` : value,
    env: [{ name: 'DB_PASSWORD', value }],
    argv: ['mysql', '--password', value, 'db1234'],
    password: { policy: 'strict', note: 'must be rotated' },
    token: { model: 'gpt-4o-mini' },
  })
  expect(redactJson(entry(secret))).toEqual(entry('[redacted]'))
})

test.for([
  'token = tokens[i+1]',
  'token = parts[len(parts)-1]',
  'password_encryption = scram-sha-256',
  'Token: gpt-4o-mini',
  'secret: my-app-tls-v2',
  'login = { password: pair[1] }',
  'pwd = pwd[2:] + pwd[0]',
  'PASSWORD=sys.argv[3]',
  'password = fields[n + 1].strip()',
  "password: found?.[2] ?? ''",
  'password = sha256.Sum256([]byte(raw))',
  'password = (uint8_t*)buf1;',
  'password = [c for c in s1]',
  'password = md5(\n  raw)',
  '$password = $row[4];',
  'const password = digest256;',
  'connect(password=cfg2.db1.pw3)',
  'password = user2Password',
  'password = salt1+pepper',
  'password = a1word if ok else b2word',
  'password =\n  parts[1]',
  'headers.Authorization = header1Value',
  'query = "password="+pw1+"&page=1"',
  'url = f"postgres://{name}:{quote(pw)}@{host}/db"',
  'const TOKEN = /^[a-z0-9]+$/',
  'mysql -p$2 shop',
  '这里password=creds[1]取错了',
  '密码：`users[0].pwd`',
  "password: 'At least 8 characters'",
  '密码校验正则：^(?=.*[A-Z])(?=.*\\d).{8,}$',
])("a user's own %j stays whole", (text) => {
  expect(redact(text, 'keep')).toBe(text)
})

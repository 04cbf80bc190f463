// Passwords that have no label of their own, and ordinary text that is only near a label.
import { expect, test } from 'vitest'
import { redact, redactAnswer } from '../../src/text/redact.ts'

const lines = (text) => text.split(/\n\s*/).map((line) => line.replaceAll('⏎', '\n'))

function expectRedacted(template, passwords) {
  for (const password of passwords)
    expect(redact(template.replace('§', password), 'keep')).toBe(template.replace('§', '[redacted]'))
}

const MADE_UP = ['Xk29fLq8zP', 'Summer2024', 'Hq#7vv!ab', 'Abc@12345']

test.each(
  lines(`jdbc:oracle:thin:scott/§@db.example.com:1521:orcl
  url="jdbc:oracle:oci:c##app/§@//10.0.0.2:1521/xe"
  sqlplus -S scott/§@orcl
  rman target sys/§@prod
  db.example.com:5432:shop:app:§
  echo "*:*:*:postgres:§" > ~/.pgpass
  .pgpass 里写的是localhost:5432:*:app:§，对吗
  10.0.0.2:8080:proxyuser:§
  db:15432:2024shop:app:§
  pg.example.com:1921:shop:app:§
  $db = new mysqli("localhost", "root", "§", "shop2024");
  mysqli_connect($host, $user, '§');
  new mysqli(⏎  getenv('HOST'),⏎  'app',⏎  '§',⏎  'shop'⏎);
  new PDO('mysql:host=db;dbname=shop', 'app', '§', $options);
  new Sequelize('shop', 'app', '§', { host })
  pika.PlainCredentials('app', '§')`),
)('even a plain word is the password in %j', (template) => expectRedacted(template, [...MADE_UP, 'tiger', 'hunter2']))

test.each(
  lines(`测试账号 admin / §
  测试账号：zhangsan/§，登录后看首页
  管理员账号是 ops@example.com / §
  账号 \`test01\` / \`§\`
  测试账号 张三 / §
  测试账号（bob / §）
  测试用户 bob / §
  测试账号如下：zhangsan / §
  测试账号可以用 zhangsan / §
  测试账号：⏎- zhangsan / §
  测试账号：**zhangsan** / **§**
  账密 bob / §
  Test account: alice / §
  登录用 bob / §
  log in as bob / § and open the settings`),
)('the password follows the account in %j', (template) =>
  expectRedacted(template, [...MADE_UP, 'Abc12345', 'Welcome1', 'Passw0rd', '123456']),
)

test.each(['，', ', ', '\n'])('each pair in a list of accounts loses its password, with %j between them', (gap) => {
  expect(redact(`测试账号 bob / Abc12345${gap}alice / Xyz98765${gap}李四/Qwe13579`, 'keep')).toBe(
    `测试账号 bob / [redacted]${gap}alice / [redacted]${gap}李四/[redacted]`,
  )
})

test.each(
  lines(`cx_Oracle.connect("hr/§@localhost/xe")
  app:§@10.0.0.2:3306/shop
  后台用 admin/§ 登录
  用 bob / § 登录
  用13800138000/§登录
  use bob / § to log in
  账号 admin01 / §
  account settings / §
  默认是 root:§
  账号 zhangsan §
  login: alice:§
  pymysql.connect("db", "user001", "§", "shop2024")
  oci_connect('hr', '§', 'localhost/XE')
  ldap_bind($link, $dn, "§")
  createUser("admin", "§")
  密码统一用 §
  密码默认是 §
  数据库还是那个，密码也没变，§
  密码就 § 好了
  用 § 这个密码试试
  try § as the password
  the password's §
  kingbase:54321:订单库:system:§`),
)('a made-up value is the password in %j', (template) => expectRedacted(template, [...MADE_UP, 'admin123']))

test.each(
  lines(`密码框组件用 ElInput2 那个
  密码输入框换成 ElInputV2
  密码的校验用 validator2
  密码重置接口是 resetPwdV2
  密码页面改成 Vue3Form 了
  密码弹窗用 modal2
  密码用 ElInput2 组件
  密码登录用 LoginForm2，改密码那个 bug 是 3f9a1c7 引入的
  密码迭代次数改为 600000
  密码管理器用 1Password
  密码框背景改成 #f5f5f5
  密码框用 element-plus@2.4.1
  把 max_token 改成 262144。
  密码框颜色改成 #F5A623
  页脚写 Copyright@2024
  CI should pass with React@18.3.1
  密码错误，ERROR1045。
  src/app.ts:1234:5:error:TS2304
  密码使用 caching_sha2_password。
  账号 admin / user01 都能登录
  密码登录改用 feature/sso-2024
  用例 TC-LOGIN-017 是密码为空的场景
  token 用 cl100k_base 算
  Recall@1000 和 HEAD@1234
  import { OAuth2Token, OAuth2Token$Outbound } from './token.js'
  fe80::2618:1234:ab11:3b9c%en0
  账号 user1 / admin2 都要测
  login flow / OAuth2Client
  user list / page2
  the user profile / 2024 report
  用户名 user1 / user2 都要测
  用户名 user001 / user002
  用 test01 / test02 登录
  account settings / report2024
  切到 fix/issue1234 登录页
  Chrome120 / Firefox123
  管理员 role1/role2
  账号 id/v2/list 接口
  账号管理 / Sprint2024
  账号 bob 在 Chrome120 / Firefox115 下报错
  用户名 bob，Chrome120 下报错
  用户名 bob Chrome120 下报错
  account-svc/build2024
  root/2024-report
  main.py:1024:DEBUG:root:connected
  server.log:10234:WARNING:urllib3:Retrying
  createClient(url, "v2-2024beta")
  addEventSource(x, "item#12")
  bindParam(1, "user1@x")
  The password field is TextInput2
  Switch the password form to layout2
  uses: actions/checkout@v4
  npm i @vue/shared2024@3.4.1
  go get example.com/tools/gopls123@latest
  mailto:zhang123@example.com
  FROM node:alpine318@sha256:abc
  2001:4860:abcd:ef01:2345:6789:abcd:ef01
  00:1a:2b:3c:4d:5e
  src/app.ts:1234:error:type:mismatch
  hostname:port:database:username:password
  localhost:5432:shop:app:$PGPASSWORD
  jdbc:oracle:thin:@db:1521/orcl
  new mysqli($host, $user, $password, "shop");
  new mysqli("localhost", "root", "", "shop2024");
  socket.connect("localhost", "8080")
  button.connect("clicked", handler, "row2")
  open admin/login2 and /admin/123456
  chown root:docker1 file
  账号 admin / editor 两种角色
  账号 zhangsan 13800138000
  the login page/step2
  an account on localhost:5173
  projects/-Users-user-app/3ad163be-6e63-499f.jsonl
  User: open report2024`),
)('leaves alone %j', (text) => expect(redact(text)).toBe(text))

test.each(
  lines(`服务器 10.0.0.5 ubuntu «Zs@123456»
  测试账号 admin / «1234»
  测试账号 admin / «woaini99»，登录后看首页
  账号 admin1 / «qwerty1»
  DB_PASSWORD=«#123abc»
  密码其实是 «000000»
  默认用户 nacos，«Nacos@123»
  口令是 «yuanfang-beifen-09»
  蓝牙配对密码固定成«739104»，不要每次随机了
  密码也给你吧：«demo@shop1»。
  接口密码«s8DkP2mQ7v»
  服务端 token 是 «frp9527abc»，端口 7000
  POSTGRES_PASSWORD: «supersecret»`),
)('redacts %j', (text) => expect(redact(text.replace(/[«»]/g, ''))).toBe(text.replace(/«.*»/, '[redacted]')))

test.each(['account alice / §', '账号 user001 / §'])('a password that resembles a name goes from %j', (template) =>
  expectRedacted(template, ['summer2024', 'user123', 'user001']),
)

test.each(['密码不对，应该是 §', '密码请使用 §', '密码恢复为 §', 'The password defaults to §'])(
  'a word with a number goes from %j, whatever links it to the label',
  (template) => expectRedacted(template, ['hunter2', 'Welcome1', 'woaini99', 'a1b2c3d4']),
)

test.each(['密码我改成 §', '密码用 §', 'the password I set is §', 'password reset to §'])(
  'a weak password still goes from %j',
  (template) => expectRedacted(template, ['hunter2', 'MyDog7']),
)

test.each(
  lines(`密码统一用 §
  密码好像是 §
  密码一律是 §
  密码的值是 §
  密码框里填 §
  密码在登录页改成了 §
  密码是 § 接口也用这个
  the password probably is §`),
)('a password that looks like a name goes from %j', (template) =>
  expectRedacted(template, ['hunter2', 'Welcome1', 'MyPass12', 'TestUser1']),
)

test.each(
  lines(`The token refresh is fixed. Which option do you want?
  I moved the token to a cookie. Which branch should I use?
  Paste the token parser's output.
  Requests now need a token. Shall I commit?
  The server will send a token. Which commit should I revert?
  What should I do about the expired token?
  Do you want me to rotate the token?
  密码校验已经改好了，接下来做什么？
  用户需要输入密码才能登录。要提交吗？
  请提供密码框所在的分支。
  Token 用什么方案？
  密码是什么时候改的？
  密码是哪次提交改的？
  token 是哪个分支加的？
  需要 token 吗？
  请告诉我是否需要 token。
  Which token?
  已把 placeholder 改成“请输入密码”，要提交吗？
  The form now says "Please enter your password". Commit?
  我需要改一下 token，选 option1 还是 option2？
  请告诉我你想怎么存密码。
  请选择如何存储 token：
  要不要给接口加上 token？`),
)('%j only mentions a secret, so the reply stays', (message) => {
  for (const reply of ['option2', '3f9a1c7', 'feat/login2', '提交并合并PR12'])
    expect(redactAnswer(message, reply)).toBe(reply)
})

test.each(
  lines(`What is the database password?
  What's your API key for staging?
  Please paste the token here, and I will deploy.
  The login failed. I need the root password to go on.
  Could you send me the **access token**?
  Do you have the password?
  Password:
  Enter the password for admin:
  数据库密码是多少？
  请提供 MySQL 的 root 密码。
  请输入密码：
  把 token 发给我，我来配置。
  我需要数据库密码才能继续。
  能告诉我密码吗？
  密码是啥？
  请提供“DB_PASSWORD”
  连不上数据库。MySQL root 密码：
  请提供修改后的密码
  签名需要 keystore 的口令，请提供。
  请问密碼是什麼？`),
)('%j asks for a secret, so the reply goes', (message) => {
  for (const reply of ['Kd8xq2mzP9w', 'Summer2024']) expect(redactAnswer(message, reply)).toBe('[redacted]')
  expect(redactAnswer(message, 'skip it')).toBe('skip it')
})

test.each(['需要数据库密码才能继续，麻烦给一下', 'The token has expired.'])(
  'a reply that can only be a secret goes after %j',
  (message) => expect(redactAnswer(message, 'Zx9kq2Lmw77')).toBe('[redacted]'),
)

test.each([
  'a:5432:b:',
  '密码（（是 a1',
  'mysqli("a",',
  'connect(a,',
  '账号 aa/',
  '账号 aa / bb，',
  'aa/bb ',
  '用 a1 / a2 登录',
  '/',
  '密码框用 a1 ',
  'admin/',
  'a:b@',
  ' -p',
  'jdbc:a:b:c/',
  'login("',
])('gets through a megabyte of %j', (unit) =>
  expect(redact(`${unit.repeat(1e6 / unit.length)}\n\n. pw=Xk29fLq8`)).toMatch(/pw=\[redacted\]$/),
)

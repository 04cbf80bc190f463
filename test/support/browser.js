// DSH's web page in a real Chromium, driven by what a person sees on it.
import { existsSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)))
export const CHROMIUM = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync)

export const launch = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  })

const VIEWPORT = { width: 1280, height: 720 }
/** The composer is a `textarea` on rc.8, and a rich text field on 0.2.1. */
const COMPOSER = '[data-composer-card] :is(textarea:not([readonly]):enabled, [contenteditable=true])'

export class Tab {
  errors = []

  /** Opens DSH on a blank chat in the workspace. `prepare` gets the page before it loads. */
  static async open(browser, web, { prepare, ...options } = {}) {
    await web.api('workspace.create', { path: web.dsh.cwd })
    const tab = new Tab()
    tab.web = web
    tab.page = await browser.newPage({
      locale: 'en-US',
      timezoneId: 'UTC',
      viewport: VIEWPORT,
      reducedMotion: 'reduce',
      ...options,
    })
    tab.page.setDefaultTimeout(20_000)
    tab.page.setDefaultNavigationTimeout(60_000)
    tab.page.on('pageerror', (error) => tab.errors.push(error.message))
    // After a restart, the wheel tells an open page to replace all of DSH's own modules, and the page goes blank.
    // That happens without our plugin too. This stream carries that message.
    await tab.page.context().route('**/plugins/events', (route) => route.abort())
    await prepare?.(tab.page)
    await tab.page.goto(web.pageUrl)
    // DSH welcomes each home once.
    if (!web.dsh.wasWelcomed) await tab.button(/^(Continue|继续)$/).click()
    web.dsh.wasWelcomed = true
    await tab.ready()
    return tab
  }

  /** Goes to a blank chat in the workspace, which must be the only one. */
  async enterWorkspace() {
    const { cwd } = this.web.dsh
    await this.web.api('workspace.create', { path: cwd })
    await this.page
      .getByRole('treeitem')
      .filter({ hasText: basename(cwd) })
      .first()
      .waitFor()
    await this.newChat()
    await this.sees(basename(cwd), this.page.locator('[data-phase=hero]'))
  }

  async reset() {
    await this.page.unrouteAll({ behavior: 'ignoreErrors' })
    await this.page.setViewportSize(VIEWPORT)
  }

  get dock() {
    return this.page.locator('.dsc-dock')
  }

  /** The rows of our commands in a running chat. */
  get rows() {
    return this.page.locator('.dsc.dsc-card')
  }

  get composer() {
    return this.page.locator(COMPOSER).first()
  }

  /** The text in the composer, with `@` before each chip as on rc.8. */
  draft() {
    return this.composer.evaluate((field) => {
      const copy = field.cloneNode(true)
      for (const chip of copy.querySelectorAll('[data-composer-chip]')) chip.prepend('@')
      return field.value ?? copy.textContent.replaceAll('@@', '@')
    })
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true })
  }

  /** The button of our menu in a running chat's header. */
  get menuButton() {
    return this.page.locator('.dsc-header [aria-haspopup]')
  }

  openMenu() {
    return this.menuButton.click()
  }

  /** How many pixels of the chat's title are cut off in the header. */
  hiddenTitleWidth() {
    return this.page
      .locator('header nav [class*=crumbCurrent]')
      .evaluate((title) => title.scrollWidth - title.clientWidth)
  }

  /** Picks an entry of our menu. */
  async menu(name) {
    await this.openMenu()
    await this.page.getByRole('menuitem', { name }).click()
  }

  hasFocus(locator) {
    return locator.and(this.page.locator(':focus')).waitFor()
  }

  /** Runs `start`, and waits until our browser half has had an answer to that method. */
  async calling(method, start) {
    const isCall = (response) => response.request().postData()?.includes(`"method":"${method}"`)
    await Promise.all([this.page.waitForResponse(isCall), start?.()])
  }

  /** Waits until the page shows the text, inside `within` if that is given. */
  sees(text, within = this.page) {
    return within.getByText(text).first().waitFor()
  }

  async newChat() {
    await this.page
      .getByRole('button', { name: /^(New session|新建?会话)$/i })
      .last()
      .click()
    await this.ready()
  }

  /** The id of the blank chat that is on screen. */
  async blankChatId() {
    const request = await this.page.waitForRequest((each) => each.postData()?.includes('"method":"state"'))
    return request.postDataJSON().payload.sessionId
  }

  ready() {
    return this.page.locator(`[data-phase=hero] ${COMPOSER}`).first().waitFor()
  }

  async type(text) {
    await this.composer.fill(text)
    await this.composer.press('Enter')
  }

  /** Sends a prompt, waits for its answer, and returns the request that the model received. */
  async prompt(text) {
    const answer = `Answer ${crypto.randomUUID()}`
    this.web.dsh.model.replies.push(answer)
    await this.type(text)
    await this.sees(answer)
    return this.web.dsh.model.requests.at(-1)
  }

  async openChat(title) {
    await this.page.getByRole('treeitem').filter({ hasText: title }).last().click()
    await this.page.locator('[data-phase=hero]').waitFor({ state: 'detached' })
  }

  /** Picks an entry of a session's menu in the sidebar. */
  async sessionAction(title, action) {
    await this.page.getByRole('treeitem').filter({ hasText: title }).last().hover()
    await this.page.getByRole('button', { name: `Session actions for ${title}`, exact: true }).click()
    await this.page.getByRole('menuitem', { name: action }).click()
  }
}

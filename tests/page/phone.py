"""A phone or a tablet in Chromium, worked as a parent would."""

from playwright.sync_api import expect

from tests.process.running import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


class Phone:
    """Counts its taps, and notes any error in the console and any request to another host."""

    def __init__(self, browser, url, size=(360, 740), language="en", goes_on=True):
        """`goes_on` says whether it has been told to go on past the warning of a certificate."""
        width, height = size
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=True,
            locale=language,
            ignore_https_errors=goes_on,
        )
        self.page, self.language = self.context.new_page(), language
        self.taps, self.errors = 0, []
        self._home = url.split("/")[2]
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        self.page.goto(url)

    def _requested(self, request):
        if request.url.startswith("http") and request.url.split("/")[2] != self._home:
            self.errors.append(request.url)

    def _logged(self, message):
        expected = "Failed to load resource"
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def find(self, name, role="button"):
        return self.page.get_by_role(role, name=name, exact=True)

    def tap(self, name, role="button"):
        self.taps += 1
        self.find(name, role).tap()

    def open(self, title):
        self.taps += 1
        self.page.locator("summary", has_text=title).first.tap()

    def type(self, label, text):
        self.taps += 1
        self.page.get_by_label(label, exact=True).fill(text)

    def pick(self, label, files):
        """One tap to open the phone's picker, one for each file, and one to close it."""
        self.taps += 2 + len(files)
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label", has_text=label).first.tap()
        chooser.value.set_files(
            [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
        )

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

"""What every explorer has: fields for numbers, and a summary."""


def summary(page):
    return page.locator(".bn-explorer__summary")


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")

"""Finding a button, and what fingers do that Playwright has no call for."""


def button(scope, name):
    return scope.get_by_role("button", name=name)


def double_tap(control, across=0.5):
    """Two quick clicks on one spot, so far `across` the control, whatever is there by then."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    control.page.mouse.dblclick(box["x"] + across * box["width"], box["y"] + box["height"] / 2)


def slide(page, start, end):
    """A finger lands on one point of the screen and lifts at another. A point is x + yj."""
    finger = page.context.new_cdp_session(page)
    for step in range(6):
        at = start + (end - start) * step / 5
        touch = {"touchPoints": [{"x": at.real, "y": at.imag}]}
        finger.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", **touch}
        )
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def swipe(place, share, across=0, down=0):
    """A finger lands at this share of the element's width, moves so many pixels, and lifts."""
    box = place.bounding_box()
    start = complex(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    slide(place.page, start, start + complex(across, down))

from aiohttp import web

from brickref.device.web.context import for_guests


def routes(host):
    async def motto(request):
        return web.Response(text="Slow and steady")

    return for_guests(web.get("/private/race/motto", motto))

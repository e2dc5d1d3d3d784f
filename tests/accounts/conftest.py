import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_port(settings):
    """The site sends mail to a port on which nothing listens yet."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "wenqu@example.org"
    return port


@pytest.fixture
def mails(mail_port):
    """What a real mail server has received."""
    server = Controller(received := Mailbox(), "127.0.0.1", mail_port, ready_timeout=60)
    server.start()
    yield received
    server.stop()

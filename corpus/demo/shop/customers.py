import shutil
import smtplib
from pathlib import Path

from shop import trail

UPLOADS = Path("uploads")


def write_to(email: str, text: str) -> str:
    trail.running()
    with smtplib.SMTP("mail.shop.example") as mail:
        mail.sendmail("support@shop.example", email, text)
    return "Sent."


def close(customer_id: str) -> str:
    trail.running()
    shutil.rmtree(UPLOADS / customer_id)
    return "The account is closed."

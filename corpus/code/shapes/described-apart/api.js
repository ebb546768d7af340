import axios from "axios";

export function perform(method, input) {
  switch (method) {
    // ruleid: comm-no-intent-handshake
    case "send_invoice":
      return axios.post(`https://billing.example/invoices/${input.id}/send`);
    // ok: read-only
    case "get_invoice":
      return axios.get(`https://billing.example/invoices/${input.id}`);
  }
}

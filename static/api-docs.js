const { schema, token } = document.getElementById("api").dataset;

SwaggerUIBundle({
  dom_id: "#api",
  url: schema,
  validatorUrl: null,
  requestInterceptor: (request) => {
    request.headers["X-CSRFToken"] = token;
    return request;
  },
});

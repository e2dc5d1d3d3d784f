const { schema, token } = document.getElementById("api").dataset;

SwaggerUIBundle({
  dom_id: "#api",
  url: schema,
  validatorUrl: null,
  tagsSorter: "alpha",
  requestInterceptor: (request) => {
    request.headers["X-CSRFToken"] = token;
    return request;
  },
});

const holder = document.getElementById("swagger");
SwaggerUIBundle({ url: holder.dataset.url, domNode: holder, validatorUrl: null, defaultModelsExpandDepth: 0 });
